import { useDebouncedValue } from "@mantine/hooks";
import { api, unwrap } from "../api/client";
import { queries } from "../api/queries";
import { useWorkspace, useWorkspaceQuery, type Workspace } from "../api/workspace";
import type { Plan } from "./types";

/** The `params` of a request about one plan. */
export function usePlanPath(planId: string) {
  return { workspace_id: useWorkspace().id, plan_id: planId };
}

/** Spares a second request for a plan that a change has just answered with. */
export function remember({ id, revision }: Workspace, plan: Plan): void {
  queries.setQueryData(["derived", id, revision, "plan", plan.version.id], plan);
}

/** The plan with its verdicts at once, and with Storm's confirmation when the edits pause. */
export function usePlan(planId: string, enabled: boolean) {
  const path = usePlanPath(planId);
  const get = (confirm: boolean) => (signal: AbortSignal) =>
    unwrap(
      api.GET("/api/workspaces/{workspace_id}/plans/{plan_id}", {
        params: { path, query: { confirm } },
        signal,
      }),
    );
  const state = `${useWorkspace().revision} ${planId}`;
  const [settled] = useDebouncedValue(state, 600);
  const quick = useWorkspaceQuery(["plan", planId], get(false), { enabled });
  const isCurrent = quick.isSuccess && !quick.isPlaceholderData;
  const sure = useWorkspaceQuery(["confirmed", planId], get(true), {
    enabled: enabled && isCurrent && settled === state,
  });
  return {
    plan: (sure.isPlaceholderData ? undefined : sure.data) ?? quick.data,
    /** False while an earlier plan, or earlier verdicts, stand in for it. */
    isCurrent,
    error: quick.error,
    confirmError: sure.error,
    retry: () => void (quick.error ? quick : sure).refetch(),
  };
}
