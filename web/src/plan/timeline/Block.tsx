import { Diamond, GripVertical, Pin } from "lucide-react";
import { memo } from "react";
import { looksTheSame } from "../looksTheSame";
import { MarkIcon } from "../MarkIcon";
import { type Mark, MARK_WORDS } from "../marks";
import { detailsOf } from "../steps/details";
import { isMilestone, whenText } from "../time";
import type { Box, Rect } from "./layout";
import classes from "./timeline.module.css";

export const placeAt = ({ x, y, w, h }: Rect) => ({ left: x, top: y, width: w, height: h });

interface Props {
  box: Box;
  mark: Mark | undefined;
  isChosen: boolean;
  isDragged: boolean;
  /** The id of the words that say which keys work. */
  help: string;
}

export const Block = memo(function Block({ box, mark, isChosen, isDragged, help }: Props) {
  const { step, flow, label } = box;
  const isPoint = isMilestone(step) && flow !== "list";
  const details = detailsOf(step);
  const name = [
    step.title,
    whenText(step),
    step.timing === "open_ended" && "no end given",
    details,
    step.pinned && "pinned",
    mark && MARK_WORDS[mark],
  ]
    .filter(Boolean)
    .join(", ");
  const lines = Math.floor((box.h - 4) / 16);
  const isRoomy = label === "inside" && lines > 1;
  const second = flow === "list" ? [whenText(step), details].filter(Boolean).join(" · ") : null;
  return (
    <button
      type="button"
      className={classes.block}
      style={placeAt(box)}
      data-box={box.key}
      data-step={step.id}
      data-flow={flow}
      data-label={label}
      data-beside={label !== "inside" || undefined}
      data-timing={isPoint ? "milestone" : step.timing}
      data-mark={mark}
      data-chosen={isChosen || undefined}
      data-dragged={isDragged || undefined}
      data-slim={lines < 1 || undefined}
      data-tall={lines > (flow === "list" ? 2 : 3) || undefined}
      tabIndex={box.main ? 0 : -1}
      title={name}
      aria-label={box.main ? name : `${name} (continued)`}
      aria-describedby={help}
    >
      {flow === "list" && step.position !== null && (
        <GripVertical size={16} aria-hidden className={classes.handle} />
      )}
      <span className={classes.words}>
        <span className={classes.title}>
          {isPoint && label === "inside" && <Diamond size={10} fill="currentColor" aria-hidden />}
          <MarkIcon mark={mark} size={13} />
          {step.pinned && <Pin size={11} fill="currentColor" aria-hidden />}
          <span>{box.caption ?? step.title}</span>
          {label === "inside" && !isRoomy && box.w > step.title.length * 7 + 110 && (
            <small>{step.time_text}</small>
          )}
        </span>
        {isRoomy && <small>{second ?? step.time_text}</small>}
        {flow === "down" && lines > 2 && <small>{details}</small>}
      </span>
      {box.grips.map((grip) => (
        <span key={grip} className={classes.grip} data-grip={grip} />
      ))}
    </button>
  );
}, looksTheSame);
