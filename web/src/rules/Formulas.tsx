import { Text } from "@mantine/core";
import type { Schemas } from "../api/client";
import classes from "./rules.module.css";

export function Formulas({ card: { ltl, prism } }: { card: Schemas["RuleCard"] }) {
  if (!ltl && !prism) return null;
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
                This rule says more than {language} can.
              </Text>
            )}
          </figure>
        ))}
      </div>
    </details>
  );
}
