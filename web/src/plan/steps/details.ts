import type { Step } from "../types";

function routeOf({ origin, destination }: Step): string {
  return destination ? `${origin ?? ""} → ${destination}`.trim() : "";
}

/** Who, where and how much, in a line. */
export function detailsOf(step: Step): string {
  return [step.who.join(", "), routeOf(step) || step.where, step.cost].filter(Boolean).join(" · ");
}
