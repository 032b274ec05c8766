import { VerdictIcon } from "../shared/Verdict";
import type { Mark } from "./marks";

export function MarkIcon({ mark, size = 14 }: { mark: Mark | undefined; size?: number }) {
  if (!mark) return null;
  const verdict = mark === "unknown" ? "unknown" : "broken";
  return <VerdictIcon verdict={verdict} hard={mark !== "missed"} size={size} />;
}
