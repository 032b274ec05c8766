import {
  clock,
  DAY,
  dayName,
  dayOf,
  fillsDays,
  HOUR,
  isPlaced,
  lastDayOf,
  lengthText,
} from "../time";
import { upTo } from "../timeline/layout";
import type { Axis, Plan, Step, StepEdit } from "../types";

/** A column of the table, and a line of the form. */
export interface Field {
  name: string;
  label: string;
  /** A day is chosen from a list, and its value is its number. */
  isDay?: boolean;
  example?: string;
  read(step: Step): string;
}

/** By field name, what the user has changed. */
export type Typed = Partial<Record<string, string>>;

const NUMBER = "number ";

export function fieldsOf({ axis, steps }: Plan): Field[] {
  const hasTimes = axis.kind !== "order";
  const hasClock = hasTimes && !axis.whole_days;
  const isClocked = (step: Step) => step.timing === "exact" || step.timing === "open_ended";
  const hasMoves = steps.some((step) => step.destination);
  const numbers = new Set(steps.flatMap((step) => Object.keys(step.numbers)));
  const fields: (Field | false)[] = [
    { name: "title", label: "Step", read: (step) => step.title },
    hasTimes &&
      (axis.kind !== "clock" || axis.days.length > 1) && {
        name: "day",
        label: axis.whole_days ? "First day" : "Day",
        isDay: true,
        read: ({ start }) => (start === null ? "" : String(dayOf(start))),
      },
    hasTimes &&
      axis.whole_days && {
        name: "last",
        label: "Last day",
        isDay: true,
        read: ({ start, end }) => (end === null ? "" : String(lastDayOf(start ?? 0, end))),
      },
    hasClock && {
      name: "start",
      label: "Start",
      example: "14:30",
      read: (step) => (isClocked(step) && step.start !== null ? clock(step.start) : ""),
    },
    hasClock && {
      name: "end",
      label: "End",
      example: "4pm",
      read(step) {
        if (step.timing !== "exact" || step.end === null) return "";
        const isFar = step.end - (step.start ?? step.end) >= DAY;
        return `${isFar ? dayName(axis, dayOf(step.end)) : ""} ${clock(step.end)}`.trim();
      },
    },
    !hasTimes &&
      steps.some(isPlaced) && {
        name: "before",
        label: "Minutes before",
        example: "90",
        read: ({ start }) => (start === null ? "" : String((axis.event ?? 0) - start)),
      },
    !(hasTimes && axis.whole_days) && {
      name: "duration",
      label: "Length",
      example: "45 min",
      read: (step) => (step.minutes === null || fillsDays(step) ? "" : lengthText(step.minutes)),
    },
    { name: "who", label: "Who", read: (step) => step.who.join(", ") },
    hasMoves && { name: "origin", label: "From", read: (step) => step.origin ?? "" },
    hasMoves && { name: "destination", label: "To", read: (step) => step.destination ?? "" },
    !steps.every((step) => step.destination) && {
      name: "where",
      label: "Where",
      read: (step) => step.where ?? "",
    },
    { name: "cost", label: "Cost", example: "$40", read: (step) => step.cost ?? "" },
    ...[...numbers].map((label) => ({
      name: NUMBER + label,
      label,
      read: (step: Step) => String(step.numbers[label] ?? ""),
    })),
  ];
  return fields.filter((field) => field !== false);
}

/** The plan's days and some more, so that a step can be put off past its end. */
export function dayChoices(axis: Axis): { value: string; label: string }[] {
  const more = axis.days.length > 14 ? 28 : axis.kind === "clock" ? 0 : 2;
  return upTo(axis.days.length + more).map((day) => ({
    value: String(day),
    label: dayName(axis, day) || "First day",
  }));
}

/** `step` is null for a new one. */
export function editOf(step: Step | null, axis: Axis, typed: Typed): StepEdit {
  const { title, day, last, before, start, end, duration, who, where, origin, destination, cost } =
    typed;
  const edit: StepEdit = { title, start, end, duration, who, where, origin, destination, cost };
  const own = step?.start ?? null;
  // A number names one day in every plan, where "Tue" may name several.
  if (day && start) edit.start = `Day ${Number(day) + 1} ${start}`;
  else if (day) edit.start = Number(day) * DAY + (own === null ? opening(axis) : own % DAY);
  if (before !== undefined)
    edit.start = /^\s*-?\d+\s*$/.test(before) ? (axis.event ?? 0) - Number(before) : before;
  if (last) edit.end = (Number(last) + 1) * DAY;
  else if (day && axis.whole_days && own === null && !step?.minutes) edit.duration = DAY;
  const numbers = Object.entries(typed).filter(([name]) => name.startsWith(NUMBER));
  if (numbers.length) {
    edit.numbers = Object.fromEntries(
      numbers.map(([name, value]) => [name.slice(NUMBER.length), value ?? ""]),
    );
  }
  return edit;
}

const opening = (axis: Axis) => (axis.whole_days ? 0 : 9 * HOUR);
