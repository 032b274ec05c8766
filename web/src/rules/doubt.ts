import type { Schemas } from "../api/client";

/** What is unsettled about a rule's reading, if anything. */
export function doubtAbout(rule: Schemas["Rule"]): string | null {
  if (rule.ambiguity) return "Which did you mean?";
  if (rule.coverage === "unchecked") return "Not understood";
  if (rule.coverage === "partly proved") return "Partly understood";
  return rule.origin === "model" && !rule.confirmed ? "Check the reading" : null;
}
