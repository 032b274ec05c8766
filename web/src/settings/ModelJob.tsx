import { CircleCheck } from "lucide-react";
import { isUnderWay, type Job } from "../api/jobs";
import { InlineError } from "../shared/InlineError";
import { Notice } from "../shared/Notice";
import { JobProgress } from "../shell/JobProgress";

/** How a download or a test is going, or how it went. */
export function ModelJob({ job }: { job: Job | undefined }) {
  return (
    <div aria-live="polite" hidden={!job}>
      {job && <Outcome job={job} />}
    </div>
  );
}

function Outcome({ job }: { job: Job }) {
  if (isUnderWay(job)) return <JobProgress job={job} />;
  if (job.error) return <InlineError error={new Error(job.error.message)} />;
  if (job.state === "cancelled") return <Notice>Cancelled.</Notice>;
  if (job.trial && !job.trial.right) {
    return <Notice tone="unknown">It replied, but got an easy question wrong. Try another.</Notice>;
  }
  return (
    <Notice tone="holds" icon={CircleCheck}>
      {job.trial
        ? `It works, and answered in ${job.trial.seconds.toFixed(1)} seconds.`
        : "Downloaded."}
    </Notice>
  );
}
