import { Button, Drawer, Skeleton, Stack, Text } from "@mantine/core";
import { useState } from "react";
import { api, unwrap } from "../api/client";
import { useChange, useWorkspace, useWorkspaceQuery } from "../api/workspace";
import { InlineError } from "../shared/InlineError";
import { Tag } from "../shared/Tag";
import classes from "./forward.module.css";
import { useNaming } from "./useNaming";

const PAGE = 50;
const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function HistoryDrawer({ opened, onClose }: { opened: boolean; onClose(): void }) {
  return (
    <Drawer opened={opened} onClose={onClose} title="History">
      <History />
    </Drawer>
  );
}

function History() {
  const { id } = useWorkspace();
  const named = useNaming();
  const [most, setMost] = useState(PAGE);
  const { data: entries, error } = useWorkspaceQuery(["history"], (signal) =>
    unwrap(
      api.GET("/api/workspaces/{workspace_id}/history", {
        params: { path: { workspace_id: id } },
        signal,
      }),
    ),
  );
  const restore = useChange((number: number, _revision, { path, query }) =>
    unwrap(
      api.POST("/api/workspaces/{workspace_id}/history/{number}/restore", {
        params: { path: { ...path, number }, query },
      }),
    ),
  );
  if (!entries) return error ? <InlineError error={error} /> : <Skeleton h={200} />;
  const latest = entries.toSorted((a, b) => b.number - a.number).slice(0, most);
  return (
    <Stack>
      <Text size="sm" c="dimmed">
        Go back to any moment. Nothing is lost, because going back is one more entry here.
      </Text>
      <ol className={classes.history} aria-label="What was done, the latest first">
        {latest.map(({ number, action, time }, n) => (
          <li key={number} aria-current={n === 0 || undefined}>
            <div>
              {named(action)}
              <time dateTime={time}>
                No. {number} · {TIME.format(new Date(time))}
              </time>
            </div>
            {n === 0 ? (
              <Tag tone="must">Now</Tag>
            ) : (
              <Button
                variant="subtle"
                size="compact-xs"
                aria-label={`Go back to: ${named(action)}`}
                loading={restore.isPending && restore.variables === number}
                onClick={() => restore.mutate(number)}
              >
                Go back
              </Button>
            )}
            {restore.variables === number && <InlineError error={restore.error} />}
          </li>
        ))}
      </ol>
      {entries.length > most && (
        <Button variant="default" onClick={() => setMost(most + 4 * PAGE)}>
          Show earlier
        </Button>
      )}
    </Stack>
  );
}
