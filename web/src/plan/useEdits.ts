import { useWindowEvent } from "@mantine/hooks";
import { useCallback, useEffect, useRef, useState } from "react";
import { useLocation } from "wouter";
import { api, unwrap } from "../api/client";
import { sendChange, type Target, useWorkspace } from "../api/workspace";
import { paths } from "../shared/paths";
import { replaces, type StepChange } from "./changes";
import type { Plan } from "./types";
import { remember } from "./usePlan";

const STEPS = "/api/workspaces/{workspace_id}/plans/{plan_id}/steps";

function send([plan_id, change]: [string, StepChange], _revision: string, target: Target) {
  const path = { ...target.path, plan_id };
  if (change.kind === "add") {
    return unwrap(api.POST(STEPS, { params: { ...target, path }, body: change.edit }));
  }
  const params = { ...target, path: { ...path, step_id: change.stepId } };
  return unwrap(
    change.kind === "edit"
      ? api.PATCH(`${STEPS}/{step_id}`, { params, body: change.edit })
      : api.DELETE(`${STEPS}/{step_id}`, { params }),
  );
}

interface Waiting {
  change: StepChange;
  resolve(made: Plan | null): void;
  reject(error: unknown): void;
}

/** The last plan that the server gave, and the changes to it that are not saved yet. */
export interface Unsaved {
  plan: Plan;
  changes: StepChange[];
}

/** Each edit makes a new version, so each is sent in turn, to the version that the last one made. */
export function useEdits() {
  const { id } = useWorkspace();
  const [, navigate] = useLocation();
  const [unsaved, setUnsaved] = useState<Unsaved | null>(null);
  const queue = useRef<Waiting[]>([]);
  const isOnScreen = useRef(true);
  useEffect(() => {
    isOnScreen.current = true;
    return () => void (isOnScreen.current = false);
  }, []);

  useWindowEvent("beforeunload", (event) => queue.current.length > 0 && event.preventDefault());

  const change = useCallback(
    (shown: Plan, change: StepChange) => {
      const waiting = queue.current;
      const changes = () => waiting.map((one) => one.change);

      async function sendAll() {
        let plan = shown;
        for (let next = waiting[0]; next; next = waiting[0]) {
          try {
            const changed = await sendChange(id, send, [plan.version.id, next.change]);
            if (changed.plan) remember(changed.workspace, (plan = changed.plan));
            next.resolve(changed.plan);
          } catch (error) {
            next.reject(error);
          }
          waiting.shift();
          setUnsaved({ plan, changes: changes() });
        }
        if (isOnScreen.current) navigate(paths.plan(id, plan.version.id), { replace: true });
        setUnsaved(null);
      }

      return new Promise<Plan | null>((resolve, reject) => {
        // The first is already on its way. Behind it, a held arrow key becomes one edit.
        const last = waiting.length > 1 ? waiting.at(-1) : undefined;
        if (last && replaces(change, last.change)) waiting.pop()?.resolve(null);
        waiting.push({ change, resolve, reject });
        const now = changes();
        setUnsaved((before) => ({ plan: before?.plan ?? shown, changes: now }));
        if (waiting.length === 1) void sendAll();
      });
    },
    [id, navigate],
  );
  return { unsaved, change };
}
