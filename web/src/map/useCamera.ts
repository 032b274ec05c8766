import { useElementSize, useMergedRef, useReducedMotion } from "@mantine/hooks";
import { type Rect, useReactFlow, type Viewport } from "@xyflow/react";
import { type FocusEvent, useEffect, useEffectEvent, useRef, useState } from "react";

const MARGIN = 28;
// Below this the words are too small, so the map is panned instead.
const READABLE = 0.78;

interface Props {
  all: Rect;
  lead: Rect | undefined;
  /** Names what is on the map. The camera moves when it changes. Null until all is measured. */
  scene: string | null;
}

/** Centres what fits. Otherwise starts from the beginning, and goes as far as it takes to show `end`. */
function offset(room: number, start: number, length: number, end: number, zoom: number): number {
  if (length * zoom <= room - 2 * MARGIN + 1) return (room - length * zoom) / 2 - start * zoom;
  return Math.min(MARGIN - start * zoom, room - MARGIN - end * zoom);
}

/** How far to pan so that a span lies within another. */
function nudge(start: number, end: number, from: number, to: number): number {
  if (start < from) return from + MARGIN - start;
  return end > to ? to - MARGIN - end : 0;
}

export function useCamera({ all, lead, scene }: Props) {
  const flow = useReactFlow();
  const element = useRef<HTMLDivElement>(null);
  const { ref, width, height } = useElementSize();
  const [ready, setReady] = useState(false);
  const duration = useReducedMotion() || !ready ? 0 : 250;

  const fit = (least: number): Viewport => {
    const room = Math.min((width - 2 * MARGIN) / all.width, (height - 2 * MARGIN) / all.height);
    const zoom = Math.min(Math.max(room, least), 1);
    const { x, y, width: across, height: down } = lead ?? { ...all, width: 0, height: 0 };
    return {
      zoom,
      x: Math.round(offset(width, all.x, all.width, x + across, zoom)),
      y: Math.round(offset(height, all.y, all.height, y + down, zoom)),
    };
  };

  // Once the user has moved the map, it stays put until there is something new on it.
  const leftAt = useRef<string | null>(null);
  const letGo = () => {
    leftAt.current = scene;
  };
  const settle = useEffectEvent(() => {
    if (leftAt.current === scene) return;
    void flow.setViewport(fit(READABLE), { duration, interpolate: "linear" });
    requestAnimationFrame(() => setReady(true));
  });
  useEffect(() => {
    if (scene && width && flow.viewportInitialized) settle();
  }, [scene, width, height, all.height, flow.viewportInitialized]);

  /** Keeps whatever the keyboard is on in sight. */
  const follow = ({ target }: FocusEvent) => {
    const frame = element.current;
    if (!frame?.contains(target) || !target.matches(":focus-visible")) return;
    const outer = frame.getBoundingClientRect();
    const inner = target.getBoundingClientRect();
    const across = nudge(inner.left, inner.right, outer.left, outer.right);
    const down = nudge(inner.top, inner.bottom, outer.top, outer.bottom);
    const { x, y, zoom } = flow.getViewport();
    if (!across && !down) return;
    letGo();
    void flow.setViewport({ x: x + across, y: y + down, zoom });
  };

  return {
    frame: useMergedRef(element, ref),
    ready,
    follow,
    letGo,
    showAll: () => {
      letGo();
      void flow.setViewport(fit(0.2), { duration, interpolate: "linear" });
    },
  };
}
