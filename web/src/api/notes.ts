import { skipToken, useQuery } from "@tanstack/react-query";
import { doubtAbout } from "../rules/doubt";
import { queries } from "./queries";
import { known } from "./workspace";

/** Leaves remarks for the board to show, in place of any earlier ones. */
export function tell(id: string, notes: string[]): void {
  const { rules = [], guesses = [] } = known(id) ?? {};
  const flagged = rules.filter((rule) => doubtAbout(rule) || rule.coverage === "only judged");
  // The request and the rules show these for themselves, and keep them up to date.
  const isShown = (note: string) =>
    guesses.includes(note) || flagged.some((rule) => note.startsWith(`${rule.id},`));
  queries.setQueryData(
    ["notes", id],
    notes.filter((note) => !isShown(note)),
  );
}

export function useNotes(id: string): string[] {
  return useQuery<string[]>({ queryKey: ["notes", id], queryFn: skipToken }).data ?? [];
}
