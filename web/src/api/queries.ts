import { MutationCache, QueryCache, QueryClient } from "@tanstack/react-query";
import { needsToken } from "./client";
import { aboutQuery } from "./machine";

/** If the token has been revoked, the sign-in page takes over. */
export function checkSignedIn(): void {
  const about = queries.getQueryState(aboutQuery.queryKey);
  if (about?.data && !needsToken(about.error)) {
    void queries.invalidateQueries(aboutQuery, { cancelRefetch: false });
  }
}

function onError(error: Error): void {
  if (needsToken(error)) checkSignedIn();
}

// The server is on this machine, so the browser being offline must not pause anything.
export const queries: QueryClient = new QueryClient({
  queryCache: new QueryCache({ onError }),
  mutationCache: new MutationCache({ onError }),
  defaultOptions: {
    queries: { retry: false, networkMode: "always" },
    mutations: { networkMode: "always" },
  },
});
