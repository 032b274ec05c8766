import { useMutation } from "@tanstack/react-query";
import { useLocation } from "wouter";
import { api, type Schemas, unwrap } from "../api/client";
import { tell } from "../api/notes";
import { queries } from "../api/queries";
import { workspaceQuery } from "../api/workspace";
import { paths } from "../shared/paths";

export function create(body: Schemas["NewWorkspace"]) {
  return unwrap(api.POST("/api/workspaces", { body }));
}

/** Makes a workspace and goes there: to the plan, if it began with one. */
export function useStart<Input = void>(make: (input: Input) => Promise<Schemas["Changed"]>) {
  const [, navigate] = useLocation();
  return useMutation({
    mutationFn: (input: Input) => make(input),
    onSuccess: ({ workspace, notes, plan }) => {
      const { id, rules } = workspace;
      queries.setQueryData(workspaceQuery(id).queryKey, workspace);
      tell(id, notes);
      navigate(plan && rules.length ? paths.plan(id, plan.version.id) : paths.board(id));
    },
  });
}
