import { queryOptions, useIsMutating, useMutation, useQuery } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { api, ApiError, type Schemas, unwrap } from "./client";
import { queries } from "./queries";
import { reload, type Send, sendChange, useWorkspace } from "./workspace";

export type Job = Schemas["Job"];

export function isUnderWay(job: Job): boolean {
  return job.state === "queued" || job.state === "running" || job.state === "waiting";
}

/** Replies and events can overtake each other, so a job that has ended stays ended. */
function merged(jobs: Job[], news: Job[]): Job[] {
  const byId = new Map(jobs.map((job) => [job.id, job]));
  for (const job of news) {
    const old = byId.get(job.id);
    if (!old || (isUnderWay(old) && job.state !== "queued")) byId.set(job.id, job);
  }
  return [...byId.values()].sort((a, b) => Date.parse(a.started) - Date.parse(b.started));
}

export function jobsQuery(id: string) {
  return queryOptions({
    queryKey: ["jobs", id],
    queryFn: async (): Promise<Job[]> => {
      const params = { path: { workspace_id: id } };
      const news = await unwrap(api.GET("/api/workspaces/{workspace_id}/jobs", { params }));
      return merged(knownJobs(id), news);
    },
    staleTime: Infinity,
  });
}

export function knownJobs(id: string): Job[] {
  return queries.getQueryData<Job[]>(["jobs", id]) ?? [];
}

export function noteJob(id: string, job: Job): void {
  queries.setQueryData(jobsQuery(id).queryKey, merged(knownJobs(id), [job]));
}

/** The workspace's latest jobs, oldest first, kept up to date. */
export function useJobs(): Job[] {
  return useQuery(jobsQuery(useWorkspace().id)).data ?? [];
}

function ending(id: string, jobId: string): Promise<Job> {
  return new Promise((resolve) => {
    const look = () => {
      const job = knownJobs(id).find((own) => own.id === jobId);
      if (!job || isUnderWay(job)) return;
      stop();
      resolve(job);
    };
    const stop = queries.getQueryCache().subscribe(look);
    look();
  });
}

/** Jobs whose outcome is shown by the part of the page that started them. */
const claimed = new Set<string>();

/** Jobs that have ended with no part of the page waiting for them. */
export function useUnclaimed(): Job[] {
  const jobs = useJobs();
  // A quick job can end before the reply that names it has arrived.
  const starting = useIsMutating({ mutationKey: ["job"] }) > 0;
  return starting ? [] : jobs.filter((job) => !isUnderWay(job) && !claimed.has(job.id));
}

export function useJob<Input = void>(send: Send<Input, Job>) {
  const { id } = useWorkspace();
  const unfinished = useRef<string>("");
  useEffect(() => () => void claimed.delete(unfinished.current), []);
  const run = useMutation({
    mutationKey: ["job"],
    mutationFn: async (input: Input) => {
      const started = await sendChange(id, send, input);
      claimed.add((unfinished.current = started.id));
      noteJob(id, started);
      const job = await ending(id, started.id);
      unfinished.current = "";
      await reload(id);
      if (job.error) throw new ApiError(job.error);
      return job;
    },
  });
  return {
    /** `onDone` is not called for a job that failed or was cancelled. */
    start: (input: Input, { onDone }: { onDone?: (job: Job) => void } = {}) =>
      run.mutate(input, { onSuccess: (job) => job.state === "done" && onDone?.(job) }),
    running: run.isPending,
    error: run.error,
    reset: run.reset,
  };
}
