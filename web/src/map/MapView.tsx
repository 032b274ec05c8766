import "@xyflow/react/base.css";
import { Handle, Position, ReactFlowProvider, useUpdateNodeInternals } from "@xyflow/react";
import { useEffect } from "react";
import { useWorkspace } from "../api/workspace";
import { Awaited, ConflictCard } from "../board/Awaited";
import { useBoard } from "../board/context";
import { family, leadPlan } from "../board/family";
import { Lane, matching } from "../board/Lane";
import { PlanCard } from "../board/PlanCard";
import { RequestCard } from "../board/RequestCard";
import { useLayout } from "../board/useLayout";
import { useMaking } from "../board/useMaking";
import type { Kind } from "../rules/kinds";
import { Canvas, type Card, type Thread } from "./Canvas";
import classes from "./map.module.css";

const LANES: Kind[] = ["must", "prefer"];
const PLAN_WIDTH = 284;

/** Lanes grow wider with their rules, so that the map need not shrink past reading. */
function laneShape(rules: number): { columns: number; width: number } {
  if (rules > 36) return { columns: 3, width: 990 };
  if (rules > 16) return { columns: 2, width: 660 };
  return { columns: 1, width: rules > 9 ? 500 : 380 };
}

export function MapView() {
  const { workspace } = useWorkspace();
  const { lens, search } = useBoard();
  const marks = useLayout().plans;
  const making = useMaking();
  const plans = family(workspace, marks);
  const { columns, width } = laneShape(workspace.rules.length);

  const cards: Card[] = [
    { id: "request", parents: [], width: 250, content: <RequestCard lines={12} /> },
    ...LANES.map((kind) => ({
      id: kind,
      parents: ["request"],
      group: "",
      width,
      tone: kind,
      content: <TiedLane kind={kind} columns={columns} />,
    })),
  ];
  if (workspace.conflict) {
    const reach = plans.length ? 2 : 1;
    cards.push({
      id: "conflict",
      parents: ["must"],
      reach,
      width: PLAN_WIDTH,
      content: <ConflictCard />,
    });
  } else if (!plans.length) {
    cards.push({
      id: "awaited",
      parents: LANES,
      width: PLAN_WIDTH,
      content: <Awaited making={making} />,
    });
  }

  const roots = plans.filter((plan) => !plan.parent);
  const batches = [...new Set(roots.map(({ version }) => version.batch))].sort((a, b) => a - b);
  for (const [place, batch] of batches.entries()) {
    const content = <div className={classes.round}>Round {place + 1}</div>;
    cards.push({ id: `batch:${batch}`, parents: LANES, content });
  }
  for (const plan of plans) {
    const { id, batch } = plan.version;
    cards.push({
      id,
      parents: [plan.parent ?? `batch:${batch}`],
      group: marks[id]?.group ?? undefined,
      width: PLAN_WIDTH,
      content: <PlanCard plan={plan} />,
    });
  }

  const clashing = workspace.conflict?.rules.map((rule) => rule.rule_id);
  const blamed = clashing ? "conflict" : plans.find((plan) => plan.version === lens)?.version.id;
  // From an inner column, a line would seem to start at another rule.
  const threads: Thread[] = matching(columns === 1 ? workspace.rules : [], search)
    .filter(
      ({ id, hard }) => hard && (clashing?.includes(id) ?? lens?.tally?.labels[id] === "broken"),
    )
    .flatMap((rule) => (blamed ? { from: "must", handle: rule.id, to: blamed } : []));

  return (
    <ReactFlowProvider>
      <Canvas
        cards={cards}
        threads={threads}
        lead={clashing ? "conflict" : leadPlan(workspace)?.id}
      />
    </ReactFlowProvider>
  );
}

function TiedLane({ kind, columns }: { kind: Kind; columns: number }) {
  const { revision } = useWorkspace();
  const { search } = useBoard();
  const remeasure = useUpdateNodeInternals();
  // Rules can change places without the lane changing its size.
  useEffect(() => remeasure(kind), [remeasure, kind, revision, search]);
  return (
    <Lane
      kind={kind}
      columns={columns}
      anchor={(rule) => (
        <Handle id={rule.id} type="source" position={Position.Right} isConnectable={false} />
      )}
    />
  );
}
