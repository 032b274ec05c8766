import { Loader, Textarea } from "@mantine/core";
import { CornerDownLeft, Plus } from "lucide-react";
import { useState } from "react";
import { api, unwrap } from "../api/client";
import { tell } from "../api/notes";
import { useChange, useWorkspace } from "../api/workspace";
import type { Kind } from "../rules/kinds";
import { submitOnEnter, submitting } from "../shared/forms";
import { IconButton } from "../shared/IconButton";
import { InlineError } from "../shared/InlineError";
import classes from "./lane.module.css";

const NOUN: Record<Kind, string> = { must: "Must", prefer: "preference" };

export function AddRule({ kind }: { kind: Kind }) {
  const { id } = useWorkspace();
  const [text, setText] = useState("");
  const add = useChange((words: string, _, params) => {
    // A pasted list may have bullets and headings, which the reader of files knows about.
    const given = words.includes("\n")
      ? { file: { name: "Your list", text: words } }
      : { texts: [words] };
    const body = { ...given, hard: kind === "must" };
    return unwrap(api.POST("/api/workspaces/{workspace_id}/rules", { params, body }));
  });
  const submit = () => {
    if (!text.trim() || add.isPending) return;
    add.mutate(text.trim(), {
      onSuccess: ({ notes }) => {
        // The next rule may be half typed by now.
        setText((now) => (now.startsWith(text) ? now.slice(text.length) : now));
        tell(id, notes);
      },
    });
  };
  return (
    <form onSubmit={submitting(submit)}>
      <Textarea
        aria-label={`Add a ${NOUN[kind]}`}
        placeholder={`Add a ${NOUN[kind]}, in your own words`}
        classNames={{ input: classes.add }}
        autosize
        maxRows={6}
        enterKeyHint="done"
        leftSection={add.isPending ? <Loader size={14} /> : <Plus size={15} aria-hidden />}
        rightSection={text.trim() && <IconButton icon={CornerDownLeft} label="Add" type="submit" />}
        value={text}
        onChange={(event) => setText(event.currentTarget.value)}
        onKeyDown={submitOnEnter}
      />
      <InlineError error={add.error} />
    </form>
  );
}
