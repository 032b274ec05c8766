import { queryOptions, useMutation, useQuery } from "@tanstack/react-query";
import { api, type Schemas, unwrap } from "../api/client";
import { queries } from "../api/queries";
import { inTurn, useWorkspace } from "../api/workspace";

export type Layout = Schemas["Layout"];

const EMPTY: Layout = { revision: 0, positions: {}, plans: {} };
export const UNMARKED: Schemas["Mark"] = { group: null, rank: null, star: false, note: "" };

export function layoutQuery(id: string) {
  const params = { path: { workspace_id: id } };
  return queryOptions({
    queryKey: ["layout", id],
    queryFn: () => unwrap(api.GET("/api/workspaces/{workspace_id}/layout", { params })),
    staleTime: Infinity,
  });
}

export function useLayout(): Layout {
  return useQuery(layoutQuery(useWorkspace().id)).data ?? EMPTY;
}

export function useLayoutEdit() {
  const { id } = useWorkspace();
  const { queryKey } = layoutQuery(id);
  const params = { path: { workspace_id: id } };
  return useMutation({
    mutationFn: (edit: Omit<Schemas["LayoutEdit"], "revision">) =>
      inTurn(async () => {
        const body = { ...edit, revision: (queries.getQueryData(queryKey) ?? EMPTY).revision };
        const saved = await unwrap(
          api.PATCH("/api/workspaces/{workspace_id}/layout", { params, body }),
        );
        queries.setQueryData(queryKey, saved);
      }),
    onError: () => void queries.invalidateQueries({ queryKey }),
  });
}
