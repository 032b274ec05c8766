import { Anchor } from "@mantine/core";
import { Shield, ShieldCheck } from "lucide-react";
import type { Schemas } from "../../api/client";
import { QuestionList } from "../../forward/QuestionList";
import { WhatChanged } from "../../forward/WhatChanged";
import { usePhone } from "../../shared/usePhone";
import { Fold } from "../Fold";
import type { Plan, Result } from "../types";
import { FinePrint } from "./FinePrint";
import { Opinion } from "./Opinion";
import { ResultItem } from "./ResultItem";
import { Summary } from "./Summary";
import classes from "./verdicts.module.css";

interface Props {
  plan: Plan;
  /** The verdicts for where a step is being dragged, which stand in for the plan's own. */
  preview: Schemas["Preview"] | null;
  isChecking: boolean;
  confirmError: Error | null;
  retry(): void;
}

/** Here a step is edited where it stands, and not in the file that it came from. */
const onTheBoard = (hint: string) =>
  hint.replace(/ Add it on line [^"]*$/, " Edit the step to say.");

/** What the rules make of a plan, the worst first. */
export function Verdicts({ plan, preview, isChecking, confirmError, retry }: Props) {
  const isPhone = usePhone();
  const { tally, results } = preview ?? plan;
  const isQuiet = (result: Result) => result.rule_id === null && result.verdict === "holds";
  const told = results.filter((result) => !isQuiet(result));
  const musts = (verdict: Result["verdict"]) =>
    told.filter((result) => result.hard && result.verdict === verdict);
  const [broken, unknown, holding] = [musts("broken"), musts("unknown"), musts("holds")];
  const preferences = told.filter((result) => !result.hard);
  const added = results.filter(isQuiet);

  // One answer serves every rule, so a question is asked under the first that has it.
  const askedUnder = new Map(
    results.toReversed().flatMap((result) => result.questions.map(({ id }) => [id, result.key])),
  );
  const list = (some: Result[], label: string) => (
    <ul className={classes.list} aria-label={label}>
      {some.map((result, n) => (
        <ResultItem key={`${result.key} ${result.rule_id ? "" : n}`} result={result}>
          {result.questions.length === 0
            ? !result.judged && result.hints.map((hint) => <p key={hint}>{onTheBoard(hint)}</p>)
            : !result.questions.some(({ id }) => askedUnder.get(id) === result.key) && (
                <p data-quiet>It waits for the same answers as a rule above.</p>
              )}
          <QuestionList
            questions={result.questions.filter(({ id }) => askedUnder.get(id) === result.key)}
            few={3}
          />
        </ResultItem>
      ))}
    </ul>
  );

  const isConfirmed = plan.confirmed && !preview && !isChecking;
  const Mark = isConfirmed ? ShieldCheck : Shield;
  return (
    <section className={`pp-card ${classes.card}`} aria-label="Verdicts">
      <Summary plan={plan} tally={tally} isChecking={isChecking} isPreview={preview !== null} />
      {broken.length > 0 && list(broken, "Broken Musts")}
      {unknown.length > 0 && list(unknown, "Musts that can’t be checked yet")}
      <WhatChanged plan={plan} />
      {holding.length > 0 && (
        <Fold title="Musts that hold" aside={holding.length}>
          {list(holding, "Musts that hold")}
        </Fold>
      )}
      {preferences.length > 0 && (
        <Fold
          title="Preferences"
          aside={
            tally.preferences === preferences.length
              ? `${tally.preferences_met} of ${tally.preferences} met`
              : preferences.length
          }
          startsOpen={!isPhone}
        >
          {list(preferences, "Preferences")}
          <Opinion plan={plan} />
        </Fold>
      )}
      {added.length > 0 && (
        <Fold title="Also kept" aside={added.length}>
          {list(added, "Also kept")}
        </Fold>
      )}
      <FinePrint plan={plan} />
      {results.length > 0 && (
        <p className={classes.proof}>
          <Mark size={15} aria-hidden />
          <span>
            {isConfirmed ? plan.checked_text : "Checked once."}{" "}
            {confirmError ? (
              <>
                The second check did not finish.{" "}
                <Anchor component="button" inherit underline="always" onClick={retry}>
                  Try again
                </Anchor>
              </>
            ) : (
              !isConfirmed && !preview && "Double-checking…"
            )}
          </span>
        </p>
      )}
    </section>
  );
}
