import { count } from "../shared/words";
import type { Axis, Step } from "./types";

export const HOUR = 60;
export const DAY = 24 * HOUR;
const WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

export const dayOf = (minute: number) => Math.floor(minute / DAY);

/** A step that ends at midnight does not reach the day that begins then. */
export const lastDayOf = (start: number, end: number) => dayOf(Math.max(start, end - 1));

export function clock(minute: number): string {
  const within = minute - dayOf(minute) * DAY;
  const two = (n: number) => String(n).padStart(2, "0");
  return `${two(Math.floor(within / HOUR))}:${two(within % HOUR)}`;
}

export function lengthText(minutes: number): string {
  if (minutes >= DAY && minutes % DAY === 0) return count(minutes / DAY, "day");
  const [hours, rest] = [Math.floor(minutes / HOUR), minutes % HOUR];
  return [hours && `${hours} h`, rest && `${rest} min`].filter(Boolean).join(" ") || "0 min";
}

export function weekdayOf(axis: Axis, day: number): number | null {
  const first = axis.days[0]?.weekday;
  return first == null ? null : (first + day) % 7;
}

export function dateOf(axis: Axis, day: number) {
  const first = axis.days[0]?.date;
  if (!first) return null;
  const date = new Date(Date.parse(first) + day * DAY * 60_000);
  return { day: date.getUTCDate(), month: MONTHS[date.getUTCMonth()], year: date.getUTCFullYear() };
}

/** Also for the days past the plan's last, to which a step may be moved. */
export function dayName(axis: Axis, day: number): string {
  const known = axis.days[day];
  if (known) return known.label;
  const [date, weekday] = [dateOf(axis, day), WEEKDAYS[weekdayOf(axis, day) ?? -1]];
  if (date) return `${weekday} ${date.day} ${date.month}`;
  if (weekday) return day < 7 ? weekday : `${weekday} (week ${Math.floor(day / 7) + 1})`;
  return axis.kind === "clock" && day === 1 ? "Next day" : `Day ${day + 1}`;
}

export type Placed = Step & { start: number };

export const isPlaced = (step: Step): step is Placed => step.start !== null;

export const isMilestone = (step: Step) => step.start !== null && step.start === step.end;

/** It has a day, or several, but no clock time. */
export function fillsDays(step: Step): boolean {
  if (step.timing === "all_day") return true;
  return step.timing === "vague" && (step.end ?? 0) - (step.start ?? 0) >= DAY - 1;
}

export function whenText(step: Step): string {
  return `${step.day_text} ${step.time_text}`.trim();
}

/** The words for times that the server has not seen yet. */
export function timeTexts(step: Placed, axis: Axis): Pick<Step, "day_text" | "time_text"> {
  const { start, end } = step;
  const [first, last] = [dayOf(start), lastDayOf(start, end ?? start)];
  const day_text = dayName(axis, first);
  if (axis.whole_days || fillsDays(step)) {
    return { day_text, time_text: last > first ? `until ${dayName(axis, last)}` : "all day" };
  }
  if (end === null || end === start) return { day_text, time_text: clock(start) };
  const until = end - start < DAY ? clock(end) : `${dayName(axis, dayOf(end))} ${clock(end)}`;
  return { day_text, time_text: `${clock(start)}–${until}` };
}
