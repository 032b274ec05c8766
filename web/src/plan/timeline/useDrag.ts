import { type MouseEvent, type PointerEvent, useRef, useState } from "react";
import type { Box, Grip, Layout, Move } from "./layout";

interface Hold {
  box: Box;
  grip: Grip;
  /** Where the pointer went down, on the canvas, which may scroll meanwhile. */
  x: number;
  y: number;
  hasMoved: boolean;
  move: Move | null;
}

interface Handlers {
  /** A finger scrolls the timeline, unless it is on a step that was tapped before. */
  takesTouch(box: Box): boolean;
  onMove(box: Box, move: Move | null): void;
  onDrop(box: Box, move: Move): void;
}

const SLACK = 4;
const EDGE = 28;
const BARS = 58;

export function boxAt(layout: Layout, target: EventTarget): Box | undefined {
  const key = (target as Element).closest<HTMLElement>("[data-box]")?.dataset.box;
  return layout.boxes.find((box) => box.key === key);
}

function pointOf(event: PointerEvent) {
  const { left, top } = event.currentTarget.getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

function scrollNearEdges({ currentTarget, clientX, clientY }: PointerEvent, sideWidth: number) {
  const frame = currentTarget.closest("[data-scrolls]");
  if (!frame) return;
  const { left, right, top, bottom } = frame.getBoundingClientRect();
  const push = (at: number, low: number, high: number) =>
    at < low + EDGE ? -14 : at > high - EDGE ? 14 : 0;
  frame.scrollBy(push(clientX, left + sideWidth - EDGE, right), push(clientY, top + EDGE, bottom));
  // The header covers the top of the window, and the chosen step's bar its bottom.
  const down = push(clientY, BARS, innerHeight - BARS);
  if (down < 0 ? top < BARS : bottom > innerHeight - BARS) scrollBy(0, down);
}

/** Pointer handlers for the canvas, and the box that is being dragged. */
export function useDrag(layout: Layout, { takesTouch, onMove, onDrop }: Handlers) {
  const hold = useRef<Hold | null>(null);
  const wasDrag = useRef(false);
  const [dragged, setDragged] = useState<{ box: Box; move: Move } | null>(null);

  function cancel() {
    if (hold.current?.move) onMove(hold.current.box, null);
    hold.current = null;
    setDragged(null);
  }

  const handlers = {
    onPointerDown(event: PointerEvent) {
      const box = boxAt(layout, event.target);
      if (!box || event.button !== 0 || !event.isPrimary) return;
      if (event.pointerType === "touch" && !takesTouch(box)) return;
      const target = event.target as HTMLElement;
      const grip = (target.dataset.grip ?? "whole") as Grip;
      hold.current = { box, grip, ...pointOf(event), hasMoved: false, move: null };
      target.closest("button")?.setPointerCapture(event.pointerId);
    },
    onPointerMove(event: PointerEvent) {
      const held = hold.current;
      if (!held) return;
      const { x, y } = pointOf(event);
      held.hasMoved ||= Math.hypot(x - held.x, y - held.y) > SLACK;
      if (!held.hasMoved) return;
      scrollNearEdges(event, layout.sideWidth);
      const move = layout.drag(held.box, held.grip, x - held.x, y - held.y);
      if (JSON.stringify(move?.edit) === JSON.stringify(held.move?.edit)) return;
      held.move = move;
      setDragged(move && { box: held.box, move });
      onMove(held.box, move);
    },
    onPointerUp() {
      const held = hold.current;
      wasDrag.current = held?.hasMoved ?? false;
      hold.current = null;
      setDragged(null);
      if (held?.move) onDrop(held.box, held.move);
    },
    onPointerCancel: cancel,
    /** Two quick drags are not a double click. */
    onClickCapture(event: MouseEvent) {
      if (wasDrag.current && event.detail > 1) event.stopPropagation();
    },
  };
  return { dragged, handlers, cancel };
}
