import { useEffect, useRef } from "react";
import { useLocation } from "wouter";
import { useWorkspace, type Workspace } from "../api/workspace";
import { paths } from "../shared/paths";

/** A plan's id, then its parent's, and so on. Empty if there is no such plan. */
export function lineage(workspace: Workspace, planId: string | null): string[] {
  const parents = new Map(workspace.plans.map((plan) => [plan.id, plan.parent]));
  const ids = [];
  for (let id = planId; id && parents.has(id); id = parents.get(id) ?? null) ids.push(id);
  return ids;
}

/** Goes on to a fix, a revision or a redo of the plan on screen, and back to its parent after an undo. */
export function useFollowing(planId: string, isEditing: boolean): void {
  const { id, workspace } = useWorkspace();
  const [, navigate] = useLocation();
  const seen = useRef(workspace);
  useEffect(() => {
    const before = seen.current;
    seen.current = workspace;
    if (isEditing || before === workspace) return;
    const has = (own: Workspace, plan: string | null) => own.plans.some((one) => one.id === plan);
    const { picked } = workspace;
    const isOffspring = !has(before, picked) && lineage(workspace, picked).includes(planId);
    const next = isOffspring ? picked : lineage(before, planId).find((own) => has(workspace, own));
    if (next && next !== planId) navigate(paths.plan(id, next), { replace: true });
  }, [id, workspace, planId, isEditing, navigate]);
}
