import { Button, Stack, Text, Textarea } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, unwrap } from "../api/client";
import { refreshKept } from "../api/reuse";
import { useWorkspace } from "../api/workspace";
import { submitOnEnter, submitting } from "../shared/forms";
import { InlineError } from "../shared/InlineError";
import { Notice } from "../shared/Notice";
import { planName } from "../shared/planName";
import { Row, Rows } from "../shared/Rows";
import { ProposalsHere } from "./Proposals";

export function HowItWent() {
  const { id, workspace } = useWorkspace();
  const [text, setText] = useState("");
  const params = { path: { workspace_id: id } };
  const earlier = useQuery({
    queryKey: ["kept", "outcomes", id],
    queryFn: () => unwrap(api.GET("/api/workspaces/{workspace_id}/outcomes", { params })),
  });
  const note = useMutation({
    mutationFn: () =>
      unwrap(api.POST("/api/workspaces/{workspace_id}/outcomes", { params, body: { text } })),
    onSuccess: () => {
      setText("");
      return refreshKept();
    },
  });
  return (
    <Stack gap="sm">
      <Text size="sm" c="dimmed">
        Say how long things really took, or what you would do next time. No plan or rule changes.{" "}
        {workspace.picked
          ? `Times are compared with your pick, ${planName(workspace.picked)}.`
          : workspace.candidates.length > 1 && "Pick the plan that you followed first."}
      </Text>
      <form onSubmit={submitting(() => note.isPending || note.mutate())}>
        <Stack gap="xs">
          <Textarea
            aria-label="How it went"
            placeholder="For example: Lunch took 2 hours. Next time no calls before 10am."
            data-autofocus
            autosize
            minRows={3}
            value={text}
            onChange={(event) => setText(event.currentTarget.value)}
            onKeyDown={submitOnEnter}
          />
          <Button type="submit" ml="auto" loading={note.isPending}>
            Note it
          </Button>
        </Stack>
      </form>
      <InlineError error={note.error ?? earlier.error} />
      {note.data && <Notice role="status">{note.data.join("\n")}</Notice>}
      <Rows title="Your notes">
        {(earlier.data ?? []).map((said) => (
          <Row key={said}>{said}</Row>
        ))}
      </Rows>
      {note.isSuccess && <ProposalsHere />}
    </Stack>
  );
}
