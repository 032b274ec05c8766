import { queryOptions } from "@tanstack/react-query";
import { api, unwrap } from "./client";
import { queries } from "./queries";

export const templatesQuery = queryOptions({
  queryKey: ["templates"],
  queryFn: () => unwrap(api.GET("/api/templates")),
  staleTime: Infinity,
});

export const profilesQuery = queryOptions({
  queryKey: ["kept", "profiles"],
  queryFn: () => unwrap(api.GET("/api/profiles")),
});

export const proposalsQuery = queryOptions({
  queryKey: ["kept", "proposals"],
  queryFn: () => unwrap(api.GET("/api/proposals")),
});

export const memoryQuery = queryOptions({
  queryKey: ["kept", "memory"],
  queryFn: () => unwrap(api.GET("/api/memory")),
});

/** After a change to the profiles or the memory, which no stream of events tells of. */
export function refreshKept(): Promise<void> {
  return queries.invalidateQueries({ queryKey: ["kept"] });
}
