import { TriangleAlert } from "lucide-react";
import { Notice } from "./Notice";

/** What went wrong, shown beside the control that caused it. Nothing if there is no error. */
export function InlineError({ error }: { error: Error | null | undefined }) {
  if (!error) return null;
  return (
    <Notice tone="broken" icon={TriangleAlert} role="alert">
      {error.message}
    </Notice>
  );
}
