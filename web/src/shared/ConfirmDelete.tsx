import { Modal, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { DialogButtons } from "./DialogButtons";
import { submitting } from "./forms";
import { InlineError } from "./InlineError";

interface Props {
  title: string;
  /** What will be lost. */
  children: ReactNode;
  onDelete: () => Promise<unknown>;
  onClose: () => void;
}

export function ConfirmDelete({ title, children, onDelete, onClose }: Props) {
  const remove = useMutation({ mutationFn: onDelete, onSuccess: onClose });
  return (
    <Modal opened onClose={onClose} title={title}>
      <form onSubmit={submitting(remove.mutate)}>
        <Stack>
          <Text size="sm">{children}</Text>
          <InlineError error={remove.error} />
          <DialogButtons onCancel={onClose} color="#b02a25" loading={remove.isPending}>
            Delete for good
          </DialogButtons>
        </Stack>
      </form>
    </Modal>
  );
}
