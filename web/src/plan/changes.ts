import { isPlaced, timeTexts } from "./time";
import type { Axis, Plan, Step, StepEdit } from "./types";

export type StepChange =
  | { kind: "edit"; stepId: string; edit: StepEdit }
  | { kind: "add"; edit: StepEdit }
  | { kind: "remove"; stepId: string };

/** It gives the version that the change made, if any, or is rejected with words for the user. */
export type ChangeStep = (change: StepChange) => Promise<Plan | null>;

/** Whether the later change sets all that the earlier one does, which then need not be sent. */
export function replaces(later: StepChange, earlier: StepChange): boolean {
  if (later.kind !== "edit" || earlier.kind !== "edit") return false;
  const given = (edit: StepEdit) => Object.keys(edit).sort().join();
  const isTyped = Object.values(later.edit).some((value) => typeof value !== "number");
  return !isTyped && later.stepId === earlier.stepId && given(later.edit) === given(earlier.edit);
}

/** A step as it will be once an edit is saved. Only the server reads typed times and prices. */
export function foreseen(step: Step, edit: StepEdit, axis: Axis): Step {
  const next = { ...step, pinned: edit.pinned ?? step.pinned };
  if (edit.who != null) next.who = edit.who.split(/\s*,\s*/).filter(Boolean);
  if (edit.where != null) next.where = edit.where || null;
  if (typeof edit.start === "number") {
    next.start = edit.start;
    if (step.start !== null && step.end !== null) next.end = step.end + edit.start - step.start;
  }
  if (typeof edit.end === "number") next.end = edit.end;
  const isMoved = next.start !== step.start || next.end !== step.end;
  return isMoved && isPlaced(next) ? { ...next, ...timeTexts(next, axis) } : next;
}

export function withChange(steps: Step[], change: StepChange, axis: Axis): Step[] {
  if (change.kind === "add") return steps;
  const step = steps.find(({ id }) => id === change.stepId);
  if (!step) return steps;
  const others = steps.filter((other) => other !== step);
  if (change.kind === "remove") return others;
  const place = change.edit.position ?? steps.indexOf(step);
  return others.toSpliced(place, 0, foreseen(step, change.edit, axis));
}
