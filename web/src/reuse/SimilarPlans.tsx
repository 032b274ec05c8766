import { Anchor, Button, Group, Stack, Text, Title } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "wouter";
import { api, unwrap } from "../api/client";
import { useWorkspace } from "../api/workspace";
import { KeptRules } from "../profiles/Contents";
import { Details } from "../shared/Details";
import { InlineError } from "../shared/InlineError";
import { Row, Rows } from "../shared/Rows";
import { paths } from "../shared/paths";
import { count } from "../shared/words";
import type { Choosing } from "./Reviewing";

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeZone: "UTC" });

export function useSimilar() {
  const { id, workspace } = useWorkspace();
  const params = { path: { workspace_id: id } };
  const similar = useQuery({
    queryKey: ["kept", "similar", id, workspace.request, workspace.standing],
    queryFn: () => unwrap(api.GET("/api/workspaces/{workspace_id}/similar", { params })),
  });
  return similar.data ?? [];
}

export function SimilarPlans({ review, busy, error }: Choosing) {
  const [chosen, setChosen] = useState("");
  const take = (past: string) => {
    setChosen(past);
    review(() => ({ past }));
  };
  return (
    <Stack gap="sm">
      <Text size="sm" c="dimmed">
        A task with no length takes as long as it did in these. Their rules count here only if you
        take them.
      </Text>
      <InlineError error={error} />
      {useSimilar().map(({ id, workspace_id, name, day, shared, steps, rules, notes }) => (
        <Stack key={id} component="article" aria-label={name} className="pp-card" p="md" gap={6}>
          <Group justify="space-between" gap="xs" align="start">
            <div style={{ flex: "1 1 200px", minWidth: 0 }}>
              <Title order={3}>
                <Anchor component={Link} href={paths.board(workspace_id)} inherit>
                  {name}
                </Anchor>
              </Title>
              <Text size="xs" c="dimmed">
                {when.format(new Date(day))} · Words in common: {shared.join(", ")}
              </Text>
            </div>
            {rules.length > 0 && (
              <Button
                size="xs"
                variant="default"
                loading={busy && chosen === id}
                onClick={() => take(id)}
              >
                Take its rules…
              </Button>
            )}
          </Group>
          <Rows title="How it went">
            {notes.map((note) => (
              <Row key={note}>{note}</Row>
            ))}
          </Rows>
          <Details summary={`${count(rules.length, "rule")}, ${count(steps.length, "step")}`}>
            <KeptRules rules={rules} />
            <Text size="sm" c="dimmed" mt={4}>
              {steps.join(" · ")}
            </Text>
          </Details>
        </Stack>
      ))}
    </Stack>
  );
}
