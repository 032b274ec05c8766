import { skipToken, useQuery } from "@tanstack/react-query";
import { queries } from "./queries";

/** Leaves remarks for the board to show, in place of any earlier ones. */
export function tell(id: string, notes: string[]): void {
  queries.setQueryData(["notes", id], notes);
}

export function useNotes(id: string): string[] {
  return useQuery<string[]>({ queryKey: ["notes", id], queryFn: skipToken }).data ?? [];
}
