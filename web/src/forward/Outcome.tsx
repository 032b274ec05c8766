import { Button, CloseButton, Group } from "@mantine/core";
import { api, type Schemas, unwrap } from "../api/client";
import type { Job } from "../api/jobs";
import { useChange } from "../api/workspace";
import { StepLinks } from "../plan/StepLinks";
import { InlineError } from "../shared/InlineError";
import { VerdictBadge } from "../shared/Verdict";
import { Changes } from "./Changes";
import classes from "./forward.module.css";
import { useNaming } from "./useNaming";

/** What came of feedback, a question or a what-if. */
export function Outcome({ job, onClose }: { job: Job; onClose(): void }) {
  const named = useNaming();
  const { reply, what_if } = job;
  const said = reply ? reply.text.split("\n") : (what_if?.lines ?? [job.summary]);
  const understood = reply?.understood ?? what_if?.understood;
  return (
    <div className={classes.outcome}>
      <CloseButton size="sm" aria-label="Dismiss" onClick={onClose} />
      <q className="pp-words">{job.text}</q>
      {understood && <small>Taken as: {named(understood)}</small>}
      {[...said, ...job.notes].filter(Boolean).map((line, n) => (
        <p key={n}>{named(line)}</p>
      ))}
      {reply && <StepLinks ids={reply.step_ids} />}
      {what_if && <Supposed jobId={job.id} whatIf={what_if} onKept={onClose} />}
    </div>
  );
}

interface Props {
  jobId: string;
  whatIf: Schemas["WhatIf"];
  onKept(): void;
}

function Supposed({ jobId, whatIf: { plan, changes, can_keep }, onKept }: Props) {
  const keep = useChange((_: undefined, _revision, { path, query }) =>
    unwrap(
      api.POST("/api/workspaces/{workspace_id}/what-if/{job_id}/keep", {
        params: { path: { ...path, job_id: jobId }, query },
      }),
    ),
  );
  return (
    <>
      <Changes changes={changes} />
      <Group gap="xs">
        {can_keep && (
          <Button
            size="xs"
            variant="default"
            loading={keep.isPending}
            onClick={() => keep.mutate(undefined, { onSuccess: onKept })}
          >
            Keep this
          </Button>
        )}
        {plan && <VerdictBadge verdict={plan.tally.verdict}>{plan.tally.text}</VerdictBadge>}
      </Group>
      <InlineError error={keep.error} />
    </>
  );
}
