import { MarkIcon } from "./MarkIcon";
import { marksOf } from "./marks";
import classes from "./plan.module.css";
import { detailsOf } from "./steps/details";
import type { Plan, Step } from "./types";

/** A plan to read, day by day: for previews, and for paper. `stressed` steps stand out. */
export function Agenda({ plan, stressed = [] }: { plan: Plan; stressed?: string[] }) {
  const marks = marksOf(plan.results);
  const days: { label: string; steps: Step[] }[] = [];
  for (const step of plan.steps) {
    const label = plan.axis.whole_days ? "" : step.day_text;
    const last = days.at(-1);
    if (last?.label === label) last.steps.push(step);
    else days.push({ label, steps: [step] });
  }
  const when = (step: Step) =>
    (plan.axis.whole_days ? `${step.day_text} ${step.time_text}`.trim() : step.time_text) ||
    (step.position === null ? "" : `${step.position + 1}.`);
  return (
    <table className={classes.agenda} aria-label="The steps">
      {days.map(({ label, steps }, n) => (
        <tbody key={n}>
          {label && (
            <tr>
              <th scope="rowgroup" colSpan={2}>
                {label}
              </th>
            </tr>
          )}
          {steps.map((step) => (
            <tr key={step.id} data-stressed={stressed.includes(step.id) || undefined}>
              <td>{when(step)}</td>
              <td>
                {step.title} <MarkIcon mark={marks.get(step.id)} /> <small>{detailsOf(step)}</small>
              </td>
            </tr>
          ))}
        </tbody>
      ))}
    </table>
  );
}
