import { useWorkspace } from "../../api/workspace";
import { Answers } from "../../forward/Answers";
import { useNaming } from "../../forward/useNaming";
import { Fold } from "../Fold";
import { StepLinks } from "../StepLinks";
import type { Plan } from "../types";
import classes from "./verdicts.module.css";

/** What the verdicts rest on: flags, assumptions, and how the plan was read. */
export function FinePrint({
  plan: { flags, results, guesses, unread, notes, version },
}: {
  plan: Plan;
}) {
  const { answers } = useWorkspace().workspace;
  const named = useNaming();
  const assumed = [...new Set(results.flatMap((result) => result.assumptions))];
  const resting = (assumption: string) =>
    results.filter((result) => result.assumptions.includes(assumption)).map(({ text }) => text);
  return (
    <>
      {flags.length > 0 && (
        <Fold title="Worth a second look" aside={flags.length} startsOpen={flags.length <= 3}>
          <ul className={classes.remarks}>
            {flags.map((flag, n) => (
              <li key={n}>
                {flag.text}
                <StepLinks ids={flag.steps} />
              </li>
            ))}
          </ul>
        </Fold>
      )}
      {assumed.length > 0 && (
        <Fold title="Taken for granted" aside={assumed.length}>
          <ul className={classes.remarks}>
            {assumed.map((assumption) => (
              <li key={assumption}>
                {assumption}
                <small>For: {resting(assumption).join(" · ")}</small>
              </li>
            ))}
          </ul>
        </Fold>
      )}
      {answers.length > 0 && (
        <Fold title="Your answers" aside={answers.length}>
          <Answers />
        </Fold>
      )}
      {unread.length > 0 && (
        <Fold title="Lines that weren’t read" aside={unread.length} startsOpen>
          <ul className={classes.remarks}>
            {unread.map(({ number, text }) => (
              <li key={number}>
                <span className="pp-words">{text}</span>
                <small>Line {number}</small>
              </li>
            ))}
          </ul>
        </Fold>
      )}
      <Remarks title="Guessed while reading" remarks={guesses} />
      <Remarks
        title="Notes"
        remarks={notes.map(named)}
        startsOpen={version.made_by === "loosened"}
      />
    </>
  );
}

function Remarks({ remarks, ...fold }: { title: string; remarks: string[]; startsOpen?: boolean }) {
  if (remarks.length === 0) return null;
  return (
    <Fold {...fold} aside={remarks.length}>
      <ul className={classes.remarks}>
        {remarks.map((remark, n) => (
          <li key={n}>{remark}</li>
        ))}
      </ul>
    </Fold>
  );
}
