import { Modal, Stack, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api, type Schemas, unwrap } from "../api/client";
import { queries } from "../api/queries";
import { workspaceQuery } from "../api/workspace";
import { ConfirmDelete } from "../shared/ConfirmDelete";
import { DialogButtons } from "../shared/DialogButtons";
import { submitting } from "../shared/forms";
import { InlineError } from "../shared/InlineError";

interface Props {
  listed: Schemas["Listed"];
  onClose: () => void;
}

export function RenameDialog({ listed, onClose }: Props) {
  const [name, setName] = useState(listed.name);
  const params = { path: { workspace_id: listed.id } };
  const rename = useMutation({
    mutationFn: () =>
      unwrap(api.PUT("/api/workspaces/{workspace_id}/name", { params, body: { name } })),
    onSuccess: ({ workspace }) => {
      queries.setQueryData(workspaceQuery(listed.id).queryKey, workspace);
      onClose();
    },
  });
  return (
    <Modal opened onClose={onClose} title="Rename the workspace">
      <form onSubmit={submitting(rename.mutate)}>
        <Stack>
          <TextInput
            label="Name"
            data-autofocus
            value={name}
            onChange={(event) => setName(event.currentTarget.value)}
          />
          <InlineError error={rename.error} />
          <DialogButtons onCancel={onClose} loading={rename.isPending}>
            Rename
          </DialogButtons>
        </Stack>
      </form>
    </Modal>
  );
}

export function DeleteDialog({ listed, onClose }: Props) {
  const remove = async () => {
    const { revision, last } = await queries.fetchQuery(workspaceQuery(listed.id));
    if (last.number !== listed.last.number) {
      throw new Error(`Not deleted: it was just changed somewhere else (${last.action}).`);
    }
    const params = { path: { workspace_id: listed.id }, query: { revision } };
    await unwrap(api.DELETE("/api/workspaces/{workspace_id}", { params }));
    queries.removeQueries(workspaceQuery(listed.id));
  };
  return (
    <ConfirmDelete title="Delete this workspace?" onDelete={remove} onClose={onClose}>
      “{listed.name}” will go for good, with its rules, plans and history, and what is remembered of
      it. This cannot be undone.
    </ConfirmDelete>
  );
}
