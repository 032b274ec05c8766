import { Graph, layout } from "@dagrejs/dagre";
import type { Dimensions, Rect } from "@xyflow/react";

/** The room that a group's frame takes around its members. */
export const FRAME = { side: 10, top: 28 };

const GAP = 22;

export interface Placed {
  id: string;
  /** The nodes on its left that it is linked to. */
  parents: string[];
  /** How many columns it stands from them. */
  reach?: number;
  /** Siblings of one group stand together in a frame. With an empty name, the frame is not drawn. */
  group?: string;
}

/** Siblings of one group together, where the first of them was; every other node by itself. */
export function runs<Node extends Placed>(nodes: Node[]): [Node, ...Node[]][] {
  const found = new Map<string, [Node, ...Node[]]>();
  for (const node of nodes) {
    const key = node.group === undefined ? node.id : JSON.stringify([node.parents, node.group]);
    if (!found.get(key)?.push(node)) found.set(key, [node]);
  }
  return [...found.values()];
}

/** Lays the nodes out from left to right. Siblings keep the order in which they are given. */
export function arrange(nodes: Placed[], sizes: Record<string, Dimensions>): Map<string, Rect> {
  const sizeOf = (id: string) => sizes[id] ?? { width: 0, height: 0 };
  // Each run is laid out as one block, so that nothing comes between its members.
  const blocks = runs(nodes).map((run) => {
    const headroom = run[0].group ? FRAME.top : 0;
    const height = run.reduce((sum, { id }) => sum + sizeOf(id).height + GAP, headroom - GAP);
    return { ...run[0], run, headroom, height, width: sizeOf(run[0].id).width };
  });
  const blockOf = new Map(blocks.flatMap(({ id, run }) => run.map((node) => [node.id, id])));

  const graph = new Graph().setGraph({ rankdir: "LR", nodesep: GAP, ranksep: 56 });
  for (const { id, width, height } of blocks) graph.setNode(id, { width, height });
  for (const { id, parents, reach = 1 } of blocks) {
    for (const parent of parents)
      graph.setEdge(blockOf.get(parent) ?? parent, id, { minlen: reach });
  }
  // It is a tree, so there are no crossings to undo, only an order to spoil.
  layout(graph, { disableOptimalOrderHeuristic: true });

  const places = new Map<string, Rect>();
  for (const { id, run, width, height, headroom } of blocks) {
    const centre = graph.node(id) as Rect;
    let y = Math.round(centre.y - height / 2) + headroom;
    for (const node of run) {
      places.set(node.id, { x: Math.round(centre.x - width / 2), y, ...sizeOf(node.id) });
      y += sizeOf(node.id).height + GAP;
    }
  }
  return places;
}

export function around(boxes: Rect[]): Rect {
  const x = Math.min(...boxes.map((box) => box.x));
  const y = Math.min(...boxes.map((box) => box.y));
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  const bottom = Math.max(...boxes.map((box) => box.y + box.height));
  return { x, y, width: right - x, height: bottom - y };
}
