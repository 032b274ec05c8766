import { Button, CopyButton, Group, Modal, Stack, Text, Textarea } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api, unwrap } from "../api/client";
import { submitting } from "../shared/forms";
import { InlineError } from "../shared/InlineError";
import { Notice } from "../shared/Notice";

interface Props {
  jobId: string;
  prompt: string;
  /** A reply has been pasted already, so this looks like the same dialog, emptied. */
  isFurther: boolean;
  onReply(): void;
}

/** The user carries a prompt to a chat window, and its reply back. */
export function Relay({ jobId, prompt, isFurther, onReply }: Props) {
  const [opened, { open, close }] = useDisclosure(true);
  const [text, setText] = useState("");
  const reply = useMutation({
    mutationFn: () =>
      unwrap(
        api.POST("/api/jobs/{job_id}/reply", {
          params: { path: { job_id: jobId } },
          body: { text },
        }),
      ),
    onSuccess: onReply,
  });
  return (
    <>
      <Button size="xs" mt={6} onClick={open}>
        Ask your chat assistant
      </Button>
      <Modal opened={opened} onClose={close} title="Ask your chat assistant" size="lg">
        <form onSubmit={submitting(reply.mutate)}>
          <Stack>
            {isFurther && (
              <Notice role="status">
                Your reply arrived. Here is a new message for your assistant, with what is still
                needed.
              </Notice>
            )}
            <Textarea label="1. Copy this into any chat window" readOnly rows={6} value={prompt} />
            <Group>
              <CopyButton value={prompt}>
                {({ copied, copy }) => (
                  <Button variant="default" onClick={copy} data-autofocus>
                    {copied ? "Copied" : "Copy"}
                  </Button>
                )}
              </CopyButton>
              <Text size="sm" c="dimmed" flex={1}>
                It holds parts of your request, rules and plans.
              </Text>
            </Group>
            <Textarea
              label="2. Paste the whole reply here"
              rows={6}
              value={text}
              onChange={(event) => setText(event.currentTarget.value)}
            />
            <InlineError error={reply.error} />
            <Button type="submit" ml="auto" disabled={!text.trim()} loading={reply.isPending}>
              Use this reply
            </Button>
          </Stack>
        </form>
      </Modal>
    </>
  );
}
