import { Anchor } from "@mantine/core";
import { Info, TriangleAlert } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { isUnderWay, type Job, useJobs, useUnclaimed } from "../api/jobs";
import { useWorkspace } from "../api/workspace";
import { Notes } from "../shared/Notes";
import { useNaming } from "../forward/useNaming";
import { paths } from "../shared/paths";
import { planName } from "../shared/planName";
import { JobProgress } from "./JobProgress";
import { TrayCard } from "./TrayCard";

/** Work under way, and the outcome of work that was started before a reload or on another page. */
export function Jobs() {
  const [watched, setWatched] = useState<string[]>([]);
  const jobs = useJobs();
  const underWay = jobs.filter(isUnderWay);
  if (underWay.some((job) => !watched.includes(job.id))) setWatched(underWay.map((job) => job.id));
  const last = useUnclaimed().findLast((job) => watched.includes(job.id));
  // Trying again takes over from it, even if that ends too soon to be seen under way.
  const ended = last && jobs.findLast((job) => job.kind === last.kind) === last ? last : null;
  return (
    <>
      {ended && <Outcome job={ended} onClose={() => setWatched([])} />}
      {underWay.map((job) => (
        <JobProgress key={job.id} job={job} />
      ))}
    </>
  );
}

function Outcome({ job, onClose }: { job: Job; onClose: () => void }) {
  const { id } = useWorkspace();
  const name = useNaming();
  if (job.error) {
    return (
      <TrayCard icon={TriangleAlert} tone="broken" title="That did not finish" onClose={onClose}>
        {job.error.message}
      </TrayCard>
    );
  }
  const title = job.state === "cancelled" ? "Cancelled" : name(job.summary) || "Done";
  const plan = job.plan_ids[0] ?? job.plan_id;
  return (
    <TrayCard icon={Info} title={title} onClose={onClose}>
      <Notes notes={job.notes} />
      {plan && (
        <Anchor component={Link} href={paths.plan(id, plan)} inherit onClick={onClose}>
          Go to {planName(plan)}
        </Anchor>
      )}
    </TrayCard>
  );
}
