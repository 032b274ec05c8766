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

/** Many rules go side by side, so that they stay large enough to read. */
function columnsFor(rules: number): number {
  return rules > 36 ? 3 : rules > 14 ? 2 : 1;
}

export function MapView() {
  const { workspace } = useWorkspace();
  const { lens, search } = useBoard();
  const marks = useLayout().plans;
  const making = useMaking();
  const plans = family(workspace, marks);
  const columns = columnsFor(workspace.rules.length);

  const cards: Card[] = [
    { id: "request", parents: [], width: 250, content: <RequestCard lines={12} /> },
    ...LANES.map((kind) => ({
      id: kind,
      parents: ["request"],
      width: columns === 1 ? 370 : 290 * columns,
      tone: kind,
      content: <TiedLane kind={kind} columns={columns} />,
    })),
  ];
  const afterRules = (id: string, content: Card["content"]) =>
    cards.push({ id, parents: LANES, width: PLAN_WIDTH, content });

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
  if (workspace.conflict) afterRules("conflict", <ConflictCard />);
  else if (!plans.length) afterRules("awaited", <Awaited making={making} />);

  const clashing = workspace.conflict?.rules.map((rule) => rule.rule_id);
  const blamed = clashing ? "conflict" : plans.find((plan) => plan.version === lens)?.version.id;
  const threads: Thread[] = matching(workspace.rules, search)
    .filter(
      ({ id, hard }) => hard && (clashing?.includes(id) ?? lens?.tally?.labels[id] === "broken"),
    )
    .flatMap((rule) => (blamed ? { from: "must", handle: rule.id, to: blamed } : []));

  return (
    <ReactFlowProvider>
      <Canvas cards={cards} threads={threads} lead={leadPlan(workspace)?.id} />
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
