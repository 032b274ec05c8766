import { LocateFixed } from "lucide-react";
import { createContext, use, useState } from "react";
import classes from "./plan.module.css";
import { whenText } from "./time";
import type { Step } from "./types";

interface Pointer {
  steps: Step[];
  /** Highlights the steps, and scrolls to the first. */
  show(ids: string[]): void;
}

export const PointerContext = createContext<Pointer | null>(null);
const FEW = 3;

/** Buttons that lead to steps of the plan on screen. */
export function StepLinks({ ids }: { ids: string[] }) {
  const pointer = use(PointerContext);
  const [isOpen, setOpen] = useState(false);
  const steps = ids.flatMap((id) => pointer?.steps.find((step) => step.id === id) ?? []);
  if (!pointer || steps.length === 0) return null;
  const listed = isOpen || steps.length <= FEW + 1 ? steps : steps.slice(0, FEW);
  const isRepeated = ({ id, title }: Step) =>
    pointer.steps.some((other) => other.title === title && other.id !== id);
  const showAll = () => {
    setOpen(true);
    pointer.show(steps.map((step) => step.id));
  };
  return (
    <div className={`${classes.links} pp-no-print`}>
      {listed.map((step) => (
        <button
          key={step.id}
          type="button"
          className={classes.link}
          aria-label={`Show ${step.title} ${whenText(step)}`}
          onClick={() => pointer.show([step.id])}
        >
          <LocateFixed size={13} aria-hidden />
          <span>{step.title}</span>
          {isRepeated(step) && <small>{step.day_text || step.time_text}</small>}
        </button>
      ))}
      {steps.length > 1 && (
        <button type="button" className={classes.link} onClick={showAll}>
          {steps.length === 2 ? "Show both" : `Show all ${steps.length}`}
        </button>
      )}
    </div>
  );
}
