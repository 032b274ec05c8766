import { isUnderWay, useJobs } from "../api/jobs";

/** Whether plans are being made, whichever tab asked for them. */
export function useMaking(): boolean {
  return useJobs().some((job) => job.kind === "plan" && isUnderWay(job));
}
