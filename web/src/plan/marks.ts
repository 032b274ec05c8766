import type { Result } from "./types";

export const MARK_WORDS = {
  broken: "breaks a Must",
  unknown: "cannot be checked yet",
  missed: "misses a preference",
};
export type Mark = keyof typeof MARK_WORDS;

export function markOf({ label }: Result): Mark | null {
  return label === "broken" || label === "unknown" || label === "missed" ? label : null;
}

/** By step, the worst that any rule says of it. */
export function marksOf(results: Result[]): Map<string, Mark> {
  const marks = new Map<string, Mark>();
  for (const mark of ["missed", "unknown", "broken"] as const) {
    for (const result of results.filter((own) => markOf(own) === mark)) {
      for (const id of result.step_ids) marks.set(id, mark);
    }
  }
  return marks;
}
