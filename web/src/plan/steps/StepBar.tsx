import { ActionIcon, Button, Tooltip } from "@mantine/core";
import { Pencil, Pin, Trash2 } from "lucide-react";
import { MarkIcon } from "../MarkIcon";
import { markOf } from "../marks";
import { whenText } from "../time";
import type { StepActions } from "../timeline/Timeline";
import type { Result, Step } from "../types";
import { detailsOf } from "./details";
import classes from "./steps.module.css";

interface Props {
  step: Step | undefined;
  results: Result[];
  /** False in a list with no times, whose steps have no length to pull. */
  hasTimes: boolean;
  actions: StepActions;
}

/** The chosen step, the worst that a rule says of it, and what can be done to it. */
export function StepBar({ step, results, hasTimes, actions }: Props) {
  const faults = results.filter((own) => step && markOf(own) && own.step_ids.includes(step.id));
  const [worst] = faults;
  return (
    <div className={classes.bar}>
      <div role="status" aria-label="Chosen step" className={classes.chosen}>
        {step ? (
          <>
            <p>
              <b>{step.title}</b> <span>{whenText(step)}</span>
            </p>
            {worst ? (
              <p>
                <MarkIcon mark={markOf(worst) ?? undefined} /> {worst.text}
                {faults.length > 1 && <span> and {faults.length - 1} more</span>}
              </p>
            ) : (
              <p>
                <span>{detailsOf(step)}</span>
              </p>
            )}
          </>
        ) : (
          <>
            <span className={classes.withMouse}>
              Drag a step to move it{hasTimes && ", or its edge to resize it"}. Or choose one and
              use the arrow keys{hasTimes && ", with Shift to resize"}.
            </span>
            <span className={classes.withFinger}>Tap a step, then drag it or edit it.</span>
          </>
        )}
      </div>
      {step && (
        <>
          <Button
            variant="default"
            size="xs"
            leftSection={<Pencil size={14} aria-hidden />}
            onClick={() => actions.open(step)}
          >
            Edit
          </Button>
          <Tooltip label="A fix never moves a pinned step">
            <ActionIcon
              variant="default"
              size={30}
              aria-label="Pin"
              aria-pressed={step.pinned}
              onClick={() => actions.edit(step, { pinned: !step.pinned })}
            >
              <Pin size={15} fill={step.pinned ? "currentColor" : "none"} aria-hidden />
            </ActionIcon>
          </Tooltip>
          <Tooltip label="Delete">
            <ActionIcon
              variant="default"
              size={30}
              aria-label="Delete"
              onClick={() => actions.remove(step)}
            >
              <Trash2 size={15} aria-hidden />
            </ActionIcon>
          </Tooltip>
        </>
      )}
    </div>
  );
}
