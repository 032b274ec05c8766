import { Notice } from "./Notice";

/** What an operation had to say. Nothing if it had nothing. */
export function Notes({ notes }: { notes: string[] | undefined }) {
  return notes?.length ? <Notice role="status">{notes.join("\n")}</Notice> : null;
}
