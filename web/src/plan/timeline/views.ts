import { fillsDays, HOUR, isPlaced } from "../time";
import type { Plan, Step } from "../types";
import { byDay } from "./days";
import { byPerson, byPlace, byResource, byStep } from "./lanes";
import { type Layout, typicalLength } from "./layout";
import { inRows } from "./rows";
import { inSequence } from "./sequence";

export const VIEWS = {
  sequence: "In order",
  days: "By day",
  gantt: "Gantt",
  people: "By person",
  places: "By place",
  resources: "By resource",
};
export type View = keyof typeof VIEWS;

/** The views that suit a plan, the best first. */
export function viewsOf(plan: Plan): [View, ...View[]] {
  const placed = plan.steps.filter(isPlaced);
  if (plan.axis.kind === "order" || placed.length === 0) return ["sequence"];
  const days = plan.axis.days.length;
  const long = placed.filter((step) => fillsDays(step) || (step.minutes ?? 0) > 16 * 60);
  const isProject = plan.axis.whole_days || long.length * 2 > placed.length;
  // In a rota most steps are one person's, and the same few titles come round.
  const titles = new Set(placed.map((step) => step.title)).size;
  const isRota =
    plan.people.length > 2 && titles * 3 <= placed.length && typicalLength(placed) >= 3 * HOUR;
  const best = isRota ? "people" : isProject || days > 31 ? "gantt" : "days";
  const suits: Partial<Record<View, boolean>> = {
    days: days <= 62,
    gantt: true,
    people: plan.people.length > 0,
    places: plan.steps.some((step) => step.where),
    resources: plan.resources.length > 0,
  };
  return [best, ...(Object.keys(VIEWS) as View[]).filter((view) => suits[view] && view !== best)];
}

export const zooms = (view: View) => view !== "sequence";

export function layOut(view: View, steps: Step[], plan: Plan, room: number, zoom: number): Layout {
  if (view === "sequence") return inSequence(steps, room);
  const placed = steps.filter(isPlaced);
  if (view === "days") return byDay(placed, plan.axis, room, zoom);
  const group = { gantt: byStep, people: byPerson, places: byPlace, resources: byResource }[view];
  return inRows(group(placed, plan), plan.axis, room, zoom);
}
