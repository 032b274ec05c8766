import { useMutation } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { listen } from "../api/events";
import { isUnderWay, type Job } from "../api/jobs";
import { queries } from "../api/queries";

/** The latest download or test, which may have been started before a reload. */
export function useModelJob(fromBefore: Job | undefined) {
  const [job, setJob] = useState(fromBefore);
  if (!job && fromBefore) setJob(fromBefore);
  const start = useMutation({
    mutationFn: (send: () => Promise<Job>) => send(),
    onSuccess: setJob,
  });
  const following = job && isUnderWay(job) ? job.id : null;
  useEffect(() => {
    if (!following) return;
    return listen(`/api/jobs/${following}/events`, (event) => {
      if (!event.job) return;
      setJob(event.job);
      if (!isUnderWay(event.job)) void queries.invalidateQueries({ queryKey: ["models"] });
    });
  }, [following]);
  return {
    job,
    start: start.mutate,
    busy: start.isPending || following !== null,
    error: start.error,
  };
}
