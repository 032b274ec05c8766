import type { Step } from "../types";
import { clamp, type Box, type Layout } from "./layout";

const SIDE = 44;

/** Steps with no times, one under another. */
export function inSequence(steps: Step[], room: number): Layout {
  const width = room - SIDE;
  // Room for a second line where titles would be cut.
  const row = steps.some((step) => step.title.length * 7.4 > width - 70) ? 72 : 54;
  const yOf = (place: number) => 8 + place * row;
  const placed = (box: Box, by: number) => {
    const position = clamp(box.lane + by, 0, steps.length - 1);
    return box.step.position === null || position === box.lane ? null : { position };
  };
  return {
    ...{ width, height: yOf(steps.length) + 2, top: [], rules: [], links: [] },
    boxes: steps.map((step, place) => ({
      ...{ key: step.id, step, main: true, lane: place, grips: [], flow: "list", label: "inside" },
      ...{ x: 2, y: yOf(place), w: width - 14, h: row - 6 },
    })),
    side: steps.map((_, place) => ({ at: yOf(place), size: row - 6, text: String(place + 1) })),
    sideWidth: SIDE,
    sideKind: "hours",
    keys: "Up and down change its place in the list.",
    outline: () => [],
    drag(box, _grip, _dx, dy) {
      const edit = placed(box, Math.round(dy / row));
      if (!edit) return null;
      // It hovers over the gap that it will drop into.
      const y = yOf(edit.position) + (Math.sign(dy) * row) / 2;
      return { edit, rect: { x: box.x + 12, y, w: box.w - 12, h: box.h } };
    },
    nudge: (box, _dx, dy) => placed(box, dy),
  };
}
