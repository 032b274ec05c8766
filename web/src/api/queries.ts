import { QueryClient } from "@tanstack/react-query";

// The server is on this machine, so the browser being offline must not pause anything.
export const queries = new QueryClient({
  defaultOptions: {
    queries: { retry: false, networkMode: "always" },
    mutations: { networkMode: "always" },
  },
});
