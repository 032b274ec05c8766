import { useNaming } from "../forward/useNaming";
import { Notice } from "./Notice";

/** The server's words, with rules and plans named as the board names them. */
export function Named({ text }: { text: string }) {
  return useNaming()(text);
}

/** What an operation had to say. Nothing if it had nothing. */
export function Notes({ notes }: { notes: string[] | undefined }) {
  const name = useNaming();
  if (!notes?.length) return null;
  // A note may open with a rule's id and then its words, which would name it twice.
  const lines = notes.map((note) => name(note.replace(/^r\d+, (".*?"),/, "$1")));
  return <Notice role="status">{lines.join("\n")}</Notice>;
}
