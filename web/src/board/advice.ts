import type { Workspace } from "../api/workspace";
import { planName } from "../shared/planName";
import { count } from "../shared/words";
import { leadPlan } from "./family";

export type Move = "accept" | "make" | "describe" | "conflict" | "questions" | "open";

export interface Advice {
  title: string;
  detail: string;
  /** What the one filled button does. */
  move: Move;
}

/** Where the user stands, and the best thing to do next. */
export function advise(workspace: Workspace, making: boolean): Advice {
  const { rules, conflict, questions } = workspace;
  const proposed = rules.filter((rule) => rule.state === "proposed").length;
  const applied = rules.filter((rule) => rule.state === "on").length;
  const lead = leadPlan(workspace);
  const say = (move: Move, title: string, detail: string) => ({ move, title, detail });

  if (making) return say("make", "Making plans…", "Each one appears as soon as it is checked.");
  if (conflict) {
    return say("conflict", "No plan can do it all", "See what clashes, and choose what gives way.");
  }
  if (proposed && !lead) {
    return say(
      "accept",
      `${count(proposed, "rule is", "rules are")} waiting for your tick`,
      "Only ticked rules count. Open one to see how it was understood.",
    );
  }
  if (!lead && !canMake(workspace)) {
    return say("describe", "What are you planning?", "Describe it, or bring a plan to check.");
  }
  const unread = rules.filter((rule) => rule.state === "on" && rule.coverage === "unchecked");
  if (!lead && unread.length) {
    const title = `${count(unread.length, "rule was", "rules were")} not understood`;
    return say("make", title, "Open a marked rule to reword it, or go on and leave it unchecked.");
  }
  if (!lead) {
    return applied
      ? say("make", `${count(applied, "rule")} ready`, "Open any rule to check it, or add more.")
      : say("make", "No rules yet", "Add what a plan must or should do, or go straight on.");
  }

  const name = planName(lead.id);
  const { tally } = lead;
  if (!tally) return say("open", `${name} is ready`, "Open it to have it checked.");
  if (tally.verdict === "broken") {
    const title = `${name} breaks ${count(tally.broken, "Must")}`;
    return say("open", title, "Open it to see where, and have it fixed.");
  }
  if (tally.verdict === "unknown") {
    const title = `${name} leaves ${count(tally.unknown, "Must")} unknown`;
    return questions.length
      ? say("questions", title, "Your answers can settle that.")
      : say("open", title, "Open it to see what is missing.");
  }
  if (tally.holds && proposed) {
    const waiting = `${count(proposed, "rule is", "rules are")} not ticked yet, and so not checked.`;
    return say("open", `${name} keeps every ticked Must`, waiting);
  }
  return tally.holds
    ? say("open", `${name} keeps every Must`, "Open it to adjust, ask about or export it.")
    : say("open", `${name} has no Musts to keep`, "Add one, and it is checked at once.");
}

export function canMake({ request, tasks, standing }: Workspace): boolean {
  return Boolean(request.trim() || tasks || standing.length);
}
