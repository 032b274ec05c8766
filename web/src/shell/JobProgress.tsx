import { Button, Progress, Stack } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api, unwrap } from "../api/client";
import type { Job } from "../api/jobs";
import { InlineError } from "../shared/InlineError";
import { count } from "../shared/words";
import { Relay } from "./Relay";
import classes from "./shell.module.css";
import { TrayCard } from "./TrayCard";

const DOING: Record<Job["kind"], string> = {
  plan: "Making plans",
  fix: "Fixing the plan",
  revise: "Revising the plan",
  judge: "Asking the model’s opinion",
  ask: "Working out the answer",
  what_if: "Trying it out",
  fetch_model: "Downloading the model",
  test_model: "Testing the model",
};
const STAGES_SHOWN = 3;
const MEGABYTE = 1e6;

const megabytes = (bytes: number) => Math.round(bytes / MEGABYTE).toLocaleString("en");
const sentence = (words: string) => words.charAt(0).toUpperCase() + words.slice(1);

export function JobProgress({ job }: { job: Job }) {
  const cancel = useMutation({
    mutationFn: () =>
      unwrap(api.POST("/api/jobs/{job_id}/cancel", { params: { path: { job_id: job.id } } })),
  });
  // The prompt that was answered stays on screen until the job has read the reply.
  const [answered, setAnswered] = useState<string | null>(null);
  const title = DOING[job.kind];
  const earlier = [...new Set(job.stages)].filter(
    (stage) => stage !== job.stage && stage !== title,
  );
  const action = (
    <Button
      variant="default"
      size="xs"
      loading={cancel.isPending || cancel.isSuccess}
      onClick={() => cancel.mutate()}
    >
      Cancel
    </Button>
  );
  return (
    <TrayCard title={title} action={action}>
      <Stack gap={2}>
        {earlier.slice(-STAGES_SHOWN).map((stage) => (
          <span key={stage}>{sentence(stage)}</span>
        ))}
        <span className={classes.stage}>
          {" "}
          {job.stage && job.stage !== title ? sentence(job.stage) : "Working"}
          {job.detail ? `: ${job.detail}` : "…"}
        </span>
        {job.total && job.total >= MEGABYTE ? (
          <div aria-live="off">
            <Progress value={(100 * job.done) / job.total} my={6} aria-label="Downloaded" />
            {megabytes(job.done)} of {megabytes(job.total)} MB
          </div>
        ) : null}
        {job.plan_ids.length > 0 && <span>{count(job.plan_ids.length, "plan")} ready so far</span>}
        {job.state === "waiting" && job.prompt && (
          <Relay
            key={job.prompt}
            jobId={job.id}
            prompt={job.prompt}
            isFurther={answered !== null && answered !== job.prompt}
            onReply={() => setAnswered(job.prompt)}
          />
        )}
        <InlineError error={cancel.error} />
      </Stack>
    </TrayCard>
  );
}
