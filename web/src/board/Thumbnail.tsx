import { Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { api, type Schemas, unwrap } from "../api/client";
import { useWorkspace } from "../api/workspace";
import classes from "./plan.module.css";

const DAY = 1440;
const MOST_ROWS = 7;
// Longer plans take a while to check, and would be a blur at this size.
const MOST_STEPS = 80;

/** The shape of a plan, to tell it from its neighbours. */
export function Thumbnail({ version }: { version: Schemas["Version"] }) {
  const { id } = useWorkspace();
  const small = version.step_count <= MOST_STEPS && version.tally !== null;
  const params = { path: { workspace_id: id, plan_id: version.id } };
  const { data: steps } = useQuery({
    queryKey: ["steps", id, version.id],
    queryFn: async () =>
      (await unwrap(api.GET("/api/workspaces/{workspace_id}/plans/{plan_id}", { params }))).steps,
    // A version never changes.
    staleTime: Infinity,
    enabled: small,
  });
  if (!small) return null;
  const bars = barsOf(steps ?? []);
  return (
    <div className={classes.thumbnail}>
      {steps && !bars.length ? (
        <Text size="xs" c="dimmed" lineClamp={2}>
          {steps.map((step) => step.title).join(" · ")}
        </Text>
      ) : (
        <svg aria-hidden>
          {bars.map((bar, place) => (
            <rect key={place} rx={2} {...bar} />
          ))}
        </svg>
      )}
    </div>
  );
}

/** A row for each day; for more than a week, the steps cascade along one time line. */
function barsOf(steps: Schemas["Step"][]) {
  const timed = steps.flatMap(({ start, end }) =>
    start === null ? [] : { start, end: end ?? start },
  );
  const days = timed.map(({ start }) => Math.floor(start / DAY));
  const first = Math.min(...days);
  const span = Math.max(...days) - first + 1;
  const byDay = span <= MOST_ROWS;
  const rows = byDay ? span : MOST_ROWS;
  const placed = timed.map(({ start, end }, place) => {
    const day = Math.floor(start / DAY);
    if (!byDay) return { row: place % rows, start, end };
    return { row: day - first, start: start - day * DAY, end: Math.min(end - day * DAY, DAY) };
  });
  const from = Math.min(...placed.map(({ start }) => start));
  const length = Math.max(...placed.map(({ end }) => end), from + 1) - from;
  const pitch = Math.min(100 / rows, 40);
  const top = (100 - pitch * rows) / 2;
  return placed.map(({ row, start, end }) => ({
    x: `${(98 * (start - from)) / length}%`,
    y: `${top + (row + 0.12) * pitch}%`,
    width: `${Math.max((98 * (end - start)) / length - 0.6, 1.2)}%`,
    height: `${0.76 * pitch}%`,
  }));
}
