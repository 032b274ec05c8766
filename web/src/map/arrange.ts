import { Graph, layout } from "@dagrejs/dagre";
import type { Dimensions, Rect } from "@xyflow/react";

export interface Placed {
  id: string;
  /** The nodes on its left that it is linked to. */
  parents: string[];
  /** Nodes of one group are kept together. */
  group?: string;
}

/** Lays the nodes out from left to right. Siblings keep the order in which they are given. */
export function arrange(nodes: Placed[], sizes: Record<string, Dimensions>): Map<string, Rect> {
  const graph = new Graph({ compound: true });
  graph.setGraph({ rankdir: "LR", nodesep: 22, edgesep: 22, ranksep: 44 });
  for (const { id, group } of nodes) {
    graph.setNode(id, { width: 0, height: 0, ...sizes[id] });
    if (group) graph.setNode(`group:${group}`, {}).setParent(id, `group:${group}`);
  }
  for (const { id, parents } of nodes) {
    for (const parent of parents) graph.setEdge(parent, id, {});
  }
  layout(graph, { disableOptimalOrderHeuristic: !nodes.some((node) => node.group) });
  return new Map(
    nodes.map(({ id }) => {
      const { x, y, width, height } = graph.node(id) as Rect;
      return [id, { x: Math.round(x - width / 2), y: Math.round(y - height / 2), width, height }];
    }),
  );
}

export function around(boxes: Rect[]): Rect {
  const x = Math.min(...boxes.map((box) => box.x));
  const y = Math.min(...boxes.map((box) => box.y));
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  const bottom = Math.max(...boxes.map((box) => box.y + box.height));
  return { x, y, width: right - x, height: bottom - y };
}
