import { Text } from "@mantine/core";
import type { Schemas } from "../api/client";
import classes from "./rules.module.css";

const UNWRITTEN: Record<string, string> = {
  LTL: "None. LTL speaks only of order, and this rule needs more, such as times or amounts.",
  PRISM: "None that fits every plan. It is written for each plan, with that plan’s figures.",
};

export function Formulas({ card: { ltl, prism } }: { card: Schemas["RuleCard"] }) {
  return (
    <details className={classes.formulas}>
      <summary>Show the logic (LTL and PRISM)</summary>
      <div>
        {Object.entries({ LTL: ltl, PRISM: prism }).map(([language, formula]) => (
          <figure key={language}>
            <figcaption className="pp-label">{language}</figcaption>
            {formula ? (
              <pre>{formula}</pre>
            ) : (
              <Text size="xs" c="dimmed" mt={6}>
                {UNWRITTEN[language]}
              </Text>
            )}
          </figure>
        ))}
      </div>
    </details>
  );
}
