import { VisuallyHidden } from "@mantine/core";
import { ArrowRight } from "lucide-react";
import { use } from "react";
import type { Schemas } from "../api/client";
import { PointerContext } from "../plan/StepLinks";
import { Tag } from "../shared/Tag";
import { VerdictIcon } from "../shared/Verdict";
import classes from "./forward.module.css";

function To() {
  return (
    <>
      <ArrowRight size={13} aria-hidden />
      <VisuallyHidden>to</VisuallyHidden>
    </>
  );
}

interface Props {
  changes: Schemas["Change"][];
  /** True if the steps are those of the plan on screen, and so can be shown. */
  linked?: boolean;
}

/** Each step that differs, before and after. */
export function Changes({ changes, linked = false }: Props) {
  const pointer = use(PointerContext);
  if (changes.length === 0) return null;
  return (
    <ul className={classes.changes} aria-label="Steps that changed">
      {changes.map(({ step_id, title, kinds, before, after }, n) => (
        <li key={n}>
          <div>
            {linked && pointer && !kinds.includes("dropped") ? (
              <button type="button" onClick={() => pointer.show([step_id])}>
                {title}
              </button>
            ) : (
              <b>{title}</b>
            )}
            <Tag>{kinds.join(", ")}</Tag>
          </div>
          {before !== after && (
            <div>
              {before && <del>{before}</del>}
              {after && (
                <ins>
                  {before && <To />} {after}
                </ins>
              )}
            </div>
          )}
        </li>
      ))}
    </ul>
  );
}

export function VerdictChanges({ verdicts }: { verdicts: Schemas["VerdictChange"][] }) {
  if (verdicts.length === 0) return null;
  return (
    <ul className={classes.turns} aria-label="Verdicts that changed">
      {verdicts.map(({ text, hard, before, after }, n) => (
        <li key={n}>
          <span>
            <VerdictIcon verdict={before} hard={hard} size={15} />
            <To />
            <VerdictIcon verdict={after} hard={hard} size={15} />
          </span>
          <span className="pp-words">{text}</span>
        </li>
      ))}
    </ul>
  );
}
