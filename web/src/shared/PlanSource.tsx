import { PasteOrDrop } from "./PasteOrDrop";
import type { Source } from "./uploads";

const HINT = `Paste it, or drop a text, spreadsheet or calendar file.

Saturday
10:00–11:00 Swimming
12:30–13:30 Lunch`;

export function PlanSource(props: { value: Source; onChange: (value: Source) => void }) {
  return (
    <PasteOrDrop label="Your plan" choose="Plan file" placeholder={HINT} rows={6} {...props} />
  );
}
