import { Button, Group, Stack, Text, TextInput, Title } from "@mantine/core";
import { useDisclosure, useInputState } from "@mantine/hooks";
import { useMutation, useQuery } from "@tanstack/react-query";
import { Search, Trash2 } from "lucide-react";
import { useRef, useState } from "react";
import { api, type Schemas, unwrap } from "../api/client";
import { memoryQuery, refreshKept } from "../api/reuse";
import { ConfirmDelete } from "../shared/ConfirmDelete";
import { IconButton } from "../shared/IconButton";
import { InlineError } from "../shared/InlineError";
import { Row, Rows } from "../shared/Rows";
import { SidePage } from "../shell/SidePage";
import { Proposals } from "./Proposals";

type Item = Schemas["Remembered"];

const ABOUT =
  "What planproof remembers from your workspaces, so that you need not say it again. What you delete here is not learnt again, and your workspaces stay as they are.";
const KINDS: Record<Item["kind"], [title: string, use: string]> = {
  plan: ["Past plans", "Brought up when a new request is like them."],
  example: ["What you meant", "Readings that you confirmed, which help to read new rules."],
  note: ["How it went", "Your notes, from which changes are proposed."],
  edit: ["Your edits", "When one becomes a habit, a rule is proposed."],
  decision: ["Proposals you answered", "Delete one, and it may be proposed again."],
};
const FIRST_FEW = 8;

export function MemoryPage() {
  const list = useQuery(memoryQuery);
  const [search, setSearch] = useInputState("");
  const [asking, ask] = useDisclosure();
  const items = list.data ?? [];
  const found = items.filter(({ text, workspace }) =>
    `${text} ${workspace ?? ""}`.toLowerCase().includes(search.trim().toLowerCase()),
  );
  const forgetAll = () => unwrap(api.DELETE("/api/memory")).then(refreshKept);
  return (
    <SidePage title="Memory" about={ABOUT}>
      <Proposals />
      <InlineError error={list.error} />
      {(items.length > 0 || list.isError) && (
        <Group justify="space-between" gap="xs">
          <TextInput
            type="search"
            size="xs"
            flex="1 1 120px"
            maw={260}
            aria-label="Find in the memory"
            placeholder="Find"
            leftSection={<Search size={14} aria-hidden />}
            value={search}
            onChange={setSearch}
          />
          <Button variant="subtle" size="compact-sm" c="var(--pp-broken)" onClick={ask.open}>
            Forget everything
          </Button>
        </Group>
      )}
      {list.data && !found.length && (
        <Text className="pp-card" p="lg" size="sm" c="dimmed" role="status">
          {items.length ? "Nothing has those words." : "Nothing is remembered."}
        </Text>
      )}
      {Object.entries(KINDS).map(([kind, [title, use]]) => (
        <Kind
          key={kind}
          title={title}
          use={use}
          items={found.filter((one) => one.kind === kind).toReversed()}
        />
      ))}
      {asking && (
        <ConfirmDelete title="Forget everything?" onDelete={forgetAll} onClose={ask.close}>
          All that is listed here will go for good, with your notes on how plans went. Your
          workspaces and profiles stay.
        </ConfirmDelete>
      )}
    </SidePage>
  );
}

function Kind({ title, use, items }: { title: string; use: string; items: Item[] }) {
  const [all, setAll] = useState(false);
  const heading = useRef<HTMLHeadingElement>(null);
  const forget = useMutation({
    mutationFn: (id: string) => unwrap(api.POST("/api/memory/forget", { body: { ids: [id] } })),
    // The button that was pressed goes with its row.
    onSuccess: () => heading.current?.focus({ preventScroll: true }),
    onSettled: refreshKept,
  });
  if (!items.length) return null;
  return (
    <Stack component="section" aria-label={title} className="pp-card" p="lg" pb="sm" gap={4}>
      <Title order={2} ref={heading} tabIndex={-1} style={{ outline: "none" }}>
        {title}
      </Title>
      <Text size="sm" c="dimmed">
        {use}
      </Text>
      <InlineError error={forget.error} />
      <Rows>
        {items.slice(0, all ? undefined : FIRST_FEW).map(({ id, kind, text, workspace }) => (
          <Row
            key={id}
            detail={kind === "example" ? `From “${workspace}”` : null}
            end={
              <IconButton
                icon={Trash2}
                label={`Forget: ${text}`}
                tip="Forget"
                unavailable={forget.isPending}
                onClick={() => forget.mutate(id)}
              />
            }
          >
            {text}
          </Row>
        ))}
      </Rows>
      {!all && items.length > FIRST_FEW && (
        <Button variant="subtle" mx="auto" onClick={() => setAll(true)}>
          Show all {items.length}
        </Button>
      )}
    </Stack>
  );
}
