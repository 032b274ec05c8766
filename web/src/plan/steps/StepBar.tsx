import { Box, Button } from "@mantine/core";
import { Pencil, Pin, PinOff, Trash2 } from "lucide-react";
import { IconButton } from "../../shared/IconButton";
import { headline } from "../headline";
import { MarkIcon } from "../MarkIcon";
import { markOf } from "../marks";
import { whenText } from "../time";
import type { StepActions } from "../timeline/Timeline";
import type { Plan, Result, Step } from "../types";
import { detailsOf } from "./details";
import classes from "./steps.module.css";

interface Props {
  step: Step | undefined;
  /** The step that was just deleted. */
  gone: Step | null;
  results: Result[];
  tally: Plan["tally"] | null;
  /** What dragging does here. In a list that counts down to an event, nothing. */
  drags: "times" | "order" | "nothing";
  actions: StepActions;
}

const HINTS = {
  times:
    "Drag a step to move it, or its edge to resize it. Arrow keys work too, with Shift to resize.",
  order: "Drag a step to change its place. Arrow keys work too.",
  nothing: "Choose a step to edit it.",
};

/** The chosen step, the worst that a rule says of it, and what can be done to it. */
export function StepBar({ step, gone, results, tally, drags, actions }: Props) {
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
                <Box component="span" visibleFrom="md">
                  {detailsOf(step)}
                </Box>
                {/* Where the verdicts are out of sight, above the timeline. */}
                <Box component="span" hiddenFrom="md">
                  {tally ? headline(tally) : "Checking…"}
                </Box>
              </p>
            )}
          </>
        ) : gone ? (
          <p>
            <b>{gone.title}</b> <span>was deleted. Undo brings it back.</span>
          </p>
        ) : (
          <>
            {" "}
            <span className={classes.withMouse}>{HINTS[drags]}</span>
            <span className={classes.withFinger}>
              Tap a step, then {drags !== "nothing" && "drag it or "}edit it.
            </span>
          </>
        )}
      </div>
      {step && (
        <>
          <Button
            variant="default"
            size="xs"
            px={7}
            aria-label="Edit"
            onClick={() => actions.open(step)}
          >
            <Pencil size={14} aria-hidden />
            <Box component="span" visibleFrom="sm" px={5}>
              Edit
            </Box>
          </Button>
          <IconButton
            icon={step.pinned ? PinOff : Pin}
            variant="default"
            size={30}
            label={step.pinned ? "Unpin" : "Pin"}
            tip={step.pinned ? "Unpin" : "Pin, so that a fix never moves it"}
            onClick={() => actions.edit(step, { pinned: !step.pinned })}
          />
          <IconButton
            icon={Trash2}
            variant="default"
            size={30}
            label="Delete"
            onClick={() => actions.remove(step)}
          />
        </>
      )}
    </div>
  );
}
