import { queryOptions, useQuery } from "@tanstack/react-query";
import { api, unwrap } from "./client";

export const aboutQuery = queryOptions({
  queryKey: ["about"],
  queryFn: () => unwrap(api.GET("/api/about")),
});

/** What the app has fetched already. Asking again while signed out would redraw the page for ever. */
export function useAbout() {
  return useQuery({ ...aboutQuery, enabled: false }).data;
}
