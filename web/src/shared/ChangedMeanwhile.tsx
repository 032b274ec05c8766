import { useState } from "react";
import { Notice } from "./Notice";

/** Sits in an editor, and speaks up if the saved text changes while the editor is open. */
export function ChangedMeanwhile({ saved }: { saved: string }) {
  const [atFirst] = useState(saved);
  if (saved === atFirst) return null;
  return (
    <Notice tone="unknown" role="alert">
      While you were typing, this was changed somewhere else to “{saved}”. Saving will replace that.
    </Notice>
  );
}
