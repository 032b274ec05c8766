import { Stack, Textarea } from "@mantine/core";
import { useState } from "react";
import { api, type Schemas, unwrap } from "../api/client";
import { useChange } from "../api/workspace";
import { ChangedMeanwhile } from "../shared/ChangedMeanwhile";
import { DialogButtons } from "../shared/DialogButtons";
import { submitOnEnter, submitting } from "../shared/forms";
import { InlineError } from "../shared/InlineError";
import { Notes } from "../shared/Notes";
import { aboutRule, type Rule } from "./changes";

interface Props {
  rule: Rule;
  /** "text" replaces the rule's words, and "correct" says what was misread. */
  purpose: "text" | "correct";
  onClose: (changed?: Schemas["Changed"]) => void;
}

export function WordsForm({ rule, purpose, onClose }: Props) {
  const correcting = purpose === "correct";
  const [text, setText] = useState(correcting ? "" : rule.text);
  const send = useChange((words: string, _, target) => {
    const request = { params: aboutRule(target, rule.id), body: { text: words } };
    return unwrap(
      correcting
        ? api.POST("/api/workspaces/{workspace_id}/rules/{rule_id}/correct", request)
        : api.PUT("/api/workspaces/{workspace_id}/rules/{rule_id}/text", request),
    );
  });
  const submit = () =>
    send.mutate(text, {
      // A correction that changed nothing stays open, with the reason, to be reworded.
      onSuccess: (changed) => (changed.done || !correcting) && onClose(changed),
    });
  return (
    <form onSubmit={submitting(submit)}>
      <Stack gap="xs">
        <Textarea
          aria-label={correcting ? "What you meant" : "Your words"}
          placeholder={correcting ? "Such as “only on weekdays” or “45 minutes, not 30”" : ""}
          autoFocus
          autosize
          minRows={2}
          value={text}
          onChange={(event) => setText(event.currentTarget.value)}
          // Escape leaves this box, and not the whole card.
          data-mantine-stop-propagation
          onKeyDown={(event) => (event.key === "Escape" ? onClose() : submitOnEnter(event))}
        />
        {send.isIdle && <ChangedMeanwhile saved={rule.text} />}
        <Notes notes={send.data?.notes} />
        <InlineError error={send.error} />
        <DialogButtons
          size="xs"
          onCancel={() => onClose()}
          disabled={!text.trim()}
          loading={send.isPending}
        >
          {correcting ? "Correct it" : "Save"}
        </DialogButtons>
      </Stack>
    </form>
  );
}
