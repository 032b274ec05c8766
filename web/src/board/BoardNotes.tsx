import { CloseButton } from "@mantine/core";
import { tell, useNotes } from "../api/notes";
import { useWorkspace } from "../api/workspace";
import { Notes } from "../shared/Notes";
import classes from "./board.module.css";

// The rules and the request show these for themselves, and keep them up to date.
const SHOWN_IN_PLACE = [
  /None applies until you accept it|^Not applied: \d+ proposed/,
  /^r\d+, ".*", (leaves a question|was (not understood|understood only|read by a model))/,
  /^Not used from the request/,
];

export function BoardNotes() {
  const { id, workspace } = useWorkspace();
  const notes = useNotes(id).filter(
    (note) => !workspace.guesses.includes(note) && !SHOWN_IN_PLACE.some((kind) => kind.test(note)),
  );
  if (!notes.length) return null;
  return (
    <div className={classes.notes}>
      <Notes notes={notes} />
      <CloseButton aria-label="Dismiss the notes" onClick={() => tell(id, [])} />
    </div>
  );
}
