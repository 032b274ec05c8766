import {
  Background,
  type Dimensions,
  type Edge,
  Handle,
  type Node,
  type NodeProps,
  type OnNodesChange,
  Position,
  ReactFlow,
  type Rect,
  ViewportPortal,
  type XYPosition,
} from "@xyflow/react";
import { type ReactNode, useMemo, useState } from "react";
import { useLayout, useLayoutEdit } from "../board/useLayout";
import type { Tone } from "../shared/Tag";
import { around, arrange, FRAME, type Placed, runs } from "./arrange";
import { Controls } from "./Controls";
import classes from "./map.module.css";
import { useCamera } from "./useCamera";

export interface Card extends Placed {
  content: ReactNode;
  width?: number;
  /** Colours the lines that meet it. */
  tone?: Tone;
}

/** A line from a rule to the plan that breaks it. */
export interface Thread {
  from: string;
  handle: string;
  to: string;
}

type CardNode = Node<{ content: ReactNode }>;

const nodeTypes = {
  card: ({ data }: NodeProps<CardNode>) => (
    <>
      <Handle type="target" position={Position.Left} isConnectable={false} />
      <Handle id="out" type="source" position={Position.Right} isConnectable={false} />
      {data.content}
    </>
  ),
};

interface Props {
  cards: Card[];
  threads: Thread[];
  /** The card to keep in sight when not all of them fit. */
  lead: string | undefined;
}

export function Canvas({ cards, threads, lead }: Props) {
  const [sizes, setSizes] = useState<Record<string, Dimensions>>({});
  // A card that the user moved is saved as a shift from its own place, so it follows as the map grows.
  const saved = useLayout().positions;
  const [held, setHeld] = useState<Record<string, XYPosition>>({});
  const edit = useLayoutEdit();

  // The cards are made anew at each render, but their links seldom change.
  const links = JSON.stringify(
    cards.map(({ id, parents, reach, group }) => ({ id, parents, reach, group })),
  );
  const places = useMemo(() => arrange(JSON.parse(links), sizes), [links, sizes]);
  const placeOf = (id: string) => places.get(id) as Rect;
  const boxOf = (id: string): Rect => {
    const place = placeOf(id);
    const shift = held[id] ?? saved[id] ?? { x: 0, y: 0 };
    return { ...place, x: place.x + shift.x, y: place.y + shift.y };
  };
  const shiftTo = (id: string, { x, y }: XYPosition) => ({
    [id]: { x: Math.round(x - placeOf(id).x), y: Math.round(y - placeOf(id).y) },
  });

  const measured = cards.every(({ id }) => sizes[id]);
  const { frame, ready, showAll, follow, letGo } = useCamera({
    all: around(cards.map(({ id }) => boxOf(id))),
    lead: lead && places.has(lead) ? boxOf(lead) : undefined,
    scene: measured ? links + cards.map(({ width }) => width).join() : null,
  });

  const onNodesChange: OnNodesChange<CardNode> = (changes) => {
    for (const change of changes) {
      if (change.type === "dimensions" && change.dimensions) {
        const { id, dimensions } = change;
        setSizes((old) => ({ ...old, [id]: dimensions }));
      }
      if (change.type === "position" && change.position && change.dragging) {
        setHeld(shiftTo(change.id, change.position));
      }
    }
  };

  const nodes: CardNode[] = cards.map(({ id, content, width }) => ({
    id,
    type: "card",
    data: { content },
    position: { x: boxOf(id).x, y: boxOf(id).y },
    measured: sizes[id],
    style: { width },
  }));
  const toneOf = (id: string) => cards.find((card) => card.id === id)?.tone;
  const edges: Edge[] = [
    ...cards.flatMap(({ id, parents }) =>
      parents.map((parent) => line(parent, "out", id, toneOf(id) ?? toneOf(parent))),
    ),
    ...threads.map(({ from, handle, to }) => line(from, handle, to, "broken")),
  ];

  return (
    <div ref={frame} className={classes.map} data-ready={ready || undefined} onFocus={follow}>
      <ReactFlow
        aria-label="Map of the request, its rules and its plans. The List view has the same in order."
        nodes={nodes}
        edges={edges}
        nodeTypes={nodeTypes}
        onNodesChange={onNodesChange}
        onNodeDragStop={(_, { id, position }) =>
          edit.mutate({ positions: shiftTo(id, position) }, { onSettled: () => setHeld({}) })
        }
        onNodeDragStart={letGo}
        onMoveStart={(byUser) => byUser && letGo()}
        nodeDragThreshold={4}
        minZoom={0.2}
        maxZoom={1.6}
        panOnScroll
        zoomOnDoubleClick={false}
        // The controls inside the cards take the keyboard, not the cards themselves.
        nodesFocusable={false}
        edgesFocusable={false}
        nodesConnectable={false}
        elementsSelectable={false}
        disableKeyboardA11y
        deleteKeyCode={null}
        selectionKeyCode={null}
        panActivationKeyCode={null}
      >
        <Background gap={22} size={1.3} color="var(--pp-line)" />
        <ViewportPortal>
          {runs(cards).map(
            (run) =>
              run[0].group && (
                <Frame
                  key={run[0].id}
                  name={run[0].group}
                  box={around(run.map(({ id }) => boxOf(id)))}
                />
              ),
          )}
        </ViewportPortal>
      </ReactFlow>
      <Controls
        onZoom={letGo}
        onShowAll={showAll}
        onTidy={
          Object.keys(saved).length ? () => edit.mutate({ forget_positions: true }) : undefined
        }
        error={edit.error}
      />
    </div>
  );
}

function line(source: string, sourceHandle: string, target: string, tone?: Tone): Edge {
  return {
    id: `${source} ${sourceHandle} ${target}`,
    source,
    sourceHandle,
    target,
    className: tone && classes[tone],
    // Each card says in words where it came from.
    domAttributes: { "aria-hidden": true },
  };
}

function Frame({ name, box }: { name: string; box: Rect }) {
  const style = {
    left: box.x - FRAME.side,
    top: box.y - FRAME.top,
    width: box.width + 2 * FRAME.side,
    height: box.height + FRAME.top + FRAME.side,
  };
  return (
    <div className={classes.frame} style={style}>
      {name}
    </div>
  );
}
