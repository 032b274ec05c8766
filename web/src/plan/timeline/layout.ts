import { HOUR, type Placed } from "../time";
import type { Step, StepEdit } from "../types";

export interface Rect {
  x: number;
  y: number;
  w: number;
  h: number;
}

/** A step, or the part of it that lies in one day or one row. */
export interface Box extends Rect {
  key: string;
  step: Step;
  /** The direction in which its time runs. */
  flow: "down" | "across" | "list";
  /** The edges that are the step's own start and end, and so can be pulled. */
  grips: ("start" | "end")[];
  /** Of the boxes of one step, only this one takes the keyboard. */
  main: boolean;
  lane: number;
  label: "inside" | "after" | "before";
  /** What to show in place of the title, where the row already has that. */
  caption?: string;
}

export type Grip = "whole" | "start" | "end";

/** What a drag comes to, and where the box then lies. */
export interface Move {
  edit: StepEdit;
  rect: Rect;
}

export interface Heading {
  at: number;
  size: number;
  text: string;
  indent?: number;
}

/** Where everything lies, in pixels, and what a pointer or an arrow key does there. */
export interface Layout {
  width: number;
  height: number;
  boxes: Box[];
  /** The tiers of headings along the top, and the headings down the side. */
  top: Heading[][];
  side: Heading[];
  sideWidth: number;
  sideKind: "hours" | "names";
  /** Lines have no width or no height; the rest is shading. */
  rules: Rect[];
  /** SVG paths from a step to those that wait for it. */
  links: string[];
  keys: string;
  /** Where a step of an earlier version would lie. */
  outline(step: Step): Rect[];
  drag(box: Box, grip: Grip, dx: number, dy: number): Move | null;
  nudge(box: Box, dx: number, dy: number, resize: boolean): StepEdit | null;
}

/** The pixels by which a drag in one direction may stray in the other. */
export const WOBBLE = 9;

export const clamp = (n: number, low: number, high: number) => Math.min(Math.max(n, low), high);

export const snapped = (n: number, to: number) => Math.round(n / to) * to;

/** A step with no end is drawn this long, fading out. */
export const endOf = (step: Placed) => step.end ?? step.start + HOUR / 2;

export function typicalLength(steps: Placed[], share = 0.5): number {
  const lengths = steps.map((step) => endOf(step) - step.start).filter((length) => length > 0);
  return lengths.sort((a, b) => a - b)[Math.floor(lengths.length * share)] ?? HOUR;
}

/** Only a time that the plan states can be pulled. */
export function gripsOf(step: Placed): Box["grips"] {
  if (step.timing === "vague" || step.start === step.end) return [];
  return step.end === null ? ["end"] : ["start", "end"];
}

/** The edit that shifts a step, or one of its edges, and leaves it at least `least` long. */
export function shifted(step: Placed, grip: Grip, minutes: number, least: number) {
  const end = endOf(step);
  const shortest = Math.min(least, end - step.start);
  const bounds = {
    whole: [-step.start, Infinity],
    start: [-step.start, end - step.start - shortest],
    end: [step.start + shortest - end, Infinity],
  } as const;
  const by = clamp(minutes, bounds[grip][0], bounds[grip][1]);
  const edits = {
    whole: { start: step.start + by },
    start: { start: step.start + by, end },
    end: { end: end + by },
  };
  return { by, edit: by === 0 ? null : (edits[grip] as StepEdit) };
}

export interface Packed<T> {
  item: T;
  track: number;
  /** How many tracks it and those that it touches need together. */
  tracks: number;
}

/** Gives things that overlap a track each, using as few as can be. */
export function pack<T>(items: T[], extent: (item: T) => [number, number]): Packed<T>[] {
  const sorted = items.map((item) => ({ item, span: extent(item) }));
  sorted.sort((a, b) => a.span[0] - b.span[0] || b.span[1] - a.span[1]);
  const packed: Packed<T>[] = [];
  let cluster: Packed<T>[] = [];
  let ends: number[] = [];
  for (const { item, span } of sorted) {
    // Half a pixel of slack, lest rounding part steps that are back to back.
    const isFree = (end: number) => end <= span[0] + 0.5;
    if (ends.every(isFree)) [cluster, ends] = [[], []];
    const free = ends.findIndex(isFree);
    const one = { item, track: free < 0 ? ends.length : free, tracks: 0 };
    ends[one.track] = span[1];
    cluster.push(one);
    packed.push(one);
    for (const other of cluster) other.tracks = ends.length;
  }
  return packed;
}

export const tracksOf = (packed: Packed<unknown>[]) =>
  Math.max(0, ...packed.map((one) => one.tracks));

export const upTo = (length: number) => Array.from({ length }, (_, n) => n);
