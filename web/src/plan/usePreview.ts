import { useCallback, useRef, useState } from "react";
import { api, type Schemas, unwrap } from "../api/client";
import { useWorkspace } from "../api/workspace";
import type { StepEdit } from "./types";

export interface Trial {
  stepId: string;
  edit: StepEdit;
}

/** The verdicts for where a step is being dragged. One request is under way at a time. */
export function usePreview(planId: string) {
  const { id } = useWorkspace();
  const [preview, setPreview] = useState<Schemas["Preview"] | null>(null);
  const wanted = useRef<Trial | null>(null);
  const isAsking = useRef(false);

  const tryOut = useCallback(
    async (trial: Trial | null) => {
      wanted.current = trial;
      if (!trial) setPreview(null);
      if (isAsking.current) return;
      isAsking.current = true;
      let asked: Trial | null = null;
      while (wanted.current && wanted.current !== asked) {
        asked = wanted.current;
        const params = { path: { workspace_id: id, plan_id: planId, step_id: asked.stepId } };
        // If the edit cannot be made, dropping the step says why.
        const answer = await unwrap(
          api.POST("/api/workspaces/{workspace_id}/plans/{plan_id}/steps/{step_id}/preview", {
            params,
            body: asked.edit,
          }),
        ).catch(() => null);
        if (wanted.current) setPreview(answer);
      }
      isAsking.current = false;
    },
    [id, planId],
  );
  return { preview, tryOut };
}
