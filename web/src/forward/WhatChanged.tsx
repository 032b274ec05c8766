import { Anchor, Stack } from "@mantine/core";
import { useMemo } from "react";
import { Link } from "wouter";
import { useWorkspace } from "../api/workspace";
import { Fold } from "../plan/Fold";
import type { Plan, Step } from "../plan/types";
import { predecessor } from "../plan/lineage";
import { paths } from "../shared/paths";
import { planName } from "../shared/planName";
import { count } from "../shared/words";
import { Changes, VerdictChanges } from "./Changes";
import { useDifference } from "./useDifference";

/** How a plan differs from the last one before it that the user was shown. */
function useBeforeAndAfter({ version }: Plan) {
  const { workspace } = useWorkspace();
  const before = predecessor(workspace, version);
  // After an edit by hand the user knows what moved, and the plan itself lists it.
  const { difference } = useDifference(version.id, version.made_by === "edited" ? null : before);
  return { before, difference };
}

/** The steps that a fix or a revision changed, as they were. */
export function useFormerSteps(plan: Plan): Step[] {
  const { difference } = useBeforeAndAfter(plan);
  return useMemo(() => {
    const changed = new Set(difference?.changes.map((change) => change.step_id));
    return difference?.before.steps.filter((step) => changed.has(step.id)) ?? [];
  }, [difference]);
}

export function WhatChanged({ plan }: { plan: Plan }) {
  const { id } = useWorkspace();
  const { before, difference } = useBeforeAndAfter(plan);
  const { changes } = difference ?? plan;
  const { version } = plan;
  if (!before || changes.length === 0) return null;
  const title = version.made_by === "repaired" ? "What the fix changed" : "What changed";
  const isEdit = version.made_by === "edited";
  return (
    <Fold
      key={String(isEdit)}
      title={title}
      aside={count(changes.length, "step")}
      startsOpen={!isEdit}
    >
      <Stack gap="sm">
        {version.feedback && (
          <div>
            You said: <span className="pp-words">{version.feedback}</span>
          </div>
        )}
        <Changes changes={changes} linked />
        <VerdictChanges verdicts={difference?.verdicts ?? []} />
        <Anchor
          component={Link}
          href={paths.compare(id, [before, version.id])}
          size="xs"
          className="pp-no-print"
        >
          Compare with {planName(before)}
        </Anchor>
      </Stack>
    </Fold>
  );
}
