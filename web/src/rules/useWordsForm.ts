import { useRef, useState } from "react";
import type { Schemas } from "../api/client";

/** A form that a button opens, and which hands the focus back to that button. */
export function useWordsForm() {
  const [opened, setOpened] = useState(false);
  const [notes, setNotes] = useState<string[]>([]);
  const button = useRef<HTMLButtonElement>(null);
  return {
    opened,
    notes,
    opener: { ref: button, "aria-expanded": opened, onClick: () => setOpened(!opened) },
    close: (changed?: Schemas["Changed"]) => {
      setOpened(false);
      setNotes(changed?.notes ?? []);
      button.current?.focus();
    },
  };
}
