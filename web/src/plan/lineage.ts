import type { Schemas } from "../api/client";
import type { Workspace } from "../api/workspace";

/** A plan's id, then its parent's, and so on. Empty if there is no such plan. */
export function lineage(workspace: Workspace, planId: string | null): string[] {
  const parents = new Map(workspace.plans.map((plan) => [plan.id, plan.parent]));
  const ids = [];
  for (let id = planId; id && parents.has(id); id = parents.get(id) ?? null) ids.push(id);
  return ids;
}

/** The last plan before this one that the user was offered: not an attempt, nor a preview. */
export function predecessor(workspace: Workspace, { parent }: Schemas["Version"]): string | null {
  const isOffered = (id: string) => workspace.plans.some((own) => own.id === id && own.offered);
  return lineage(workspace, parent).find(isOffered) ?? null;
}
