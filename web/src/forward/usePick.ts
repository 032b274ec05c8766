import { api, unwrap } from "../api/client";
import { useChange } from "../api/workspace";

/** Chooses the plan to go on with. */
export function usePick() {
  return useChange((plan_id: string, _revision, { path, query }) =>
    unwrap(
      api.POST("/api/workspaces/{workspace_id}/plans/{plan_id}/pick", {
        params: { path: { ...path, plan_id }, query },
      }),
    ),
  );
}
