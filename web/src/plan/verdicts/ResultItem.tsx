import { CircleDashed, Target } from "lucide-react";
import type { ReactNode } from "react";
import { useWorkspace } from "../../api/workspace";
import { Tag } from "../../shared/Tag";
import { VerdictBadge, VerdictIcon } from "../../shared/Verdict";
import { StepLinks } from "../StepLinks";
import type { Result } from "../types";
import classes from "./verdicts.module.css";

/** A verdict in a word. A model's opinion never wears the tick of a proof. */
export function ResultBadge({ result }: { result: Result }) {
  if (result.label === "goal") return <Tag icon={Target}>Goal</Tag>;
  if (result.label === "open" && !result.reading) return <Tag icon={CircleDashed}>Not judged</Tag>;
  if (!result.judged) return <VerdictBadge verdict={result.verdict} hard={result.hard} />;
  return <Tag icon={CircleDashed}>Seems {result.judged.level.replace("partly", "partly met")}</Tag>;
}

/** One rule, with what this plan makes of it. */
export function ResultItem({ result, children }: { result: Result; children?: ReactNode }) {
  const { openRule } = useWorkspace();
  const { rule_id, text, judged, hard, verdict } = result;
  const why = judged ? `A model's view: ${judged.reason}` : result.explanation;
  return (
    <li className={classes.item} data-hard={hard || undefined}>
      {hard && <VerdictIcon verdict={verdict} size={17} />}
      <div className={classes.rule}>
        {rule_id ? (
          <button type="button" className="pp-words" onClick={() => openRule(rule_id)}>
            {text}
          </button>
        ) : (
          <span className="pp-words">
            {text} <Tag>{result.default ? "Common sense" : "From your request"}</Tag>
          </span>
        )}
        {!hard && <ResultBadge result={result} />}
      </div>
      {why && <p data-quiet={verdict === "holds" || undefined}>{why}</p>}
      <StepLinks ids={judged?.steps ?? result.step_ids} />
      {children}
    </li>
  );
}
