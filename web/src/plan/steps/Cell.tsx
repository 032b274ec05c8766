import { type KeyboardEvent, useRef, useState } from "react";
import { dayName } from "../time";
import type { Axis, Step } from "../types";
import { dayChoices, type Field } from "./fields";
import classes from "./steps.module.css";

const LOOSE: Partial<Record<Step["timing"], string>> = { vague: "not set", all_day: "all day" };

interface Props {
  step: Step;
  field: Field;
  axis: Axis;
  /** The id of the words that say why it was refused. */
  errorId: string | undefined;
  /** Whether it was saved. */
  save(value: string): Promise<boolean>;
  onCancel(): void;
}

/** What is typed stays until it has been saved, or Escape is pressed. */
export function Cell({ step, field, axis, errorId, save, onCancel }: Props) {
  const [draft, setDraft] = useState<string | null>(null);
  const [wasEntered, setEntered] = useState(false);
  const sent = useRef<string | null>(null);
  const stored = field.read(step);
  const value = draft ?? stored;

  function cancel() {
    setDraft(null);
    onCancel();
  }

  async function commit(text: string) {
    if (text === sent.current) return;
    if (text === stored && sent.current === null) return cancel();
    sent.current = text;
    const isSaved = await save(text);
    if (sent.current === text) sent.current = null;
    if (isSaved) setDraft((now) => (now === text ? null : now));
  }

  const shared = {
    className: classes.cell,
    value,
    "aria-label": `${field.name === "title" ? "Title" : field.label} of ${step.title}`,
    "aria-invalid": errorId !== undefined,
    "aria-describedby": errorId,
    "data-guessed": step.unverified.includes(field.name) || undefined,
    title: step.unverified.includes(field.name) ? "A model's guess" : undefined,
  };

  if (field.isDay) {
    // Hundreds of rows with hundreds of days each would be slow, so the list waits for a visit.
    const own = { value, label: value && dayName(axis, Number(value)) };
    const days = wasEntered ? dayChoices(axis) : [];
    return (
      <select
        {...shared}
        onFocus={() => setEntered(true)}
        onPointerDown={() => setEntered(true)}
        onChange={({ target }) => {
          setDraft(target.value);
          void commit(target.value);
        }}
      >
        {(days.some((day) => day.value === value) ? days : [own, ...days]).map((day) => (
          <option key={day.value} value={day.value}>
            {day.label}
          </option>
        ))}
      </select>
    );
  }

  function onKeyDown({ key, nativeEvent }: KeyboardEvent) {
    if (key === "Escape") cancel();
    if (key === "Enter" && !nativeEvent.isComposing) void commit(value);
  }

  return (
    <input
      {...shared}
      size={1}
      autoComplete="off"
      placeholder={field.name === "start" ? LOOSE[step.timing] : undefined}
      onChange={({ target }) => setDraft(target.value)}
      onBlur={() => draft !== null && void commit(draft)}
      onKeyDown={onKeyDown}
    />
  );
}
