import { api, type Schemas, unwrap } from "../api/client";
import { type Target, useChange } from "../api/workspace";

export type Rule = Schemas["Rule"];

export function aboutRule(params: Target, ruleId: string) {
  return { ...params, path: { ...params.path, rule_id: ruleId } };
}

/** Applies rules, or switches them off. */
export function useSwitch() {
  return useChange(({ ids, on }: { ids: string[]; on: boolean }, _, params) =>
    unwrap(
      api.POST(`/api/workspaces/{workspace_id}/rules/${on ? "accept" : "off"}`, {
        params,
        body: { ids },
      }),
    ),
  );
}

export function useStrictness() {
  return useChange(({ id, ...body }: { id: string } & Schemas["Strictness"], _, params) =>
    unwrap(
      api.PUT("/api/workspaces/{workspace_id}/rules/{rule_id}/strictness", {
        params: aboutRule(params, id),
        body,
      }),
    ),
  );
}
