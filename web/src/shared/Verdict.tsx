import { CircleCheck, CircleHelp, OctagonX } from "lucide-react";
import type { ReactNode } from "react";
import classes from "./shared.module.css";
import { Tag } from "./Tag";

export type Verdict = "holds" | "broken" | "unknown";

const ICONS = { holds: CircleCheck, broken: OctagonX, unknown: CircleHelp };
const MUST_WORDS = { holds: "Holds", broken: "Broken", unknown: "Unknown" };
const PREFER_WORDS = { holds: "Met", broken: "Missed", unknown: "Unknown" };

interface Props {
  verdict: Verdict;
  /** False for a preference, which is met or missed. */
  hard?: boolean;
}

function look({ verdict, hard = true }: Props) {
  return {
    word: (hard ? MUST_WORDS : PREFER_WORDS)[verdict],
    // A missed preference leaves the plan valid, so it does not get the colour of alarm.
    tone: !hard && verdict === "broken" ? ("prefer" as const) : verdict,
  };
}

/** A shape and a word, so that colour is never the only sign. Children replace the word. */
export function VerdictBadge({ children, ...props }: Props & { children?: ReactNode }) {
  const { word, tone } = look(props);
  return (
    <Tag tone={tone} icon={ICONS[props.verdict]}>
      {children ?? word}
    </Tag>
  );
}

/** The shape alone, for tight places. It is named for screen readers. */
export function VerdictIcon({ size = 16, ...props }: Props & { size?: number }) {
  const { word, tone } = look(props);
  const Icon = ICONS[props.verdict];
  return (
    <Icon size={size} className={classes.mark} data-tone={tone} role="img" aria-label={word} />
  );
}
