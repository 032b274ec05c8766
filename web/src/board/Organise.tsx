import { Autocomplete, Group, Modal, NumberInput, Stack, Textarea } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { Tag } from "lucide-react";
import { useState } from "react";
import type { Schemas } from "../api/client";
import { ChangedMeanwhile } from "../shared/ChangedMeanwhile";
import { DialogButtons } from "../shared/DialogButtons";
import { submitting } from "../shared/forms";
import { IconButton } from "../shared/IconButton";
import { InlineError } from "../shared/InlineError";
import { planName } from "../shared/planName";
import { UNMARKED, useLayout, useLayoutEdit } from "./useLayout";

export function Organise({ planId }: { planId: string }) {
  const [opened, { open, close }] = useDisclosure();
  const title = `Organise ${planName(planId)}`;
  return (
    <>
      <IconButton icon={Tag} label={title} tip="Group, rank or add a note" onClick={open} />
      <Modal opened={opened} onClose={close} title={title} centered>
        <Form planId={planId} onClose={close} />
      </Modal>
    </>
  );
}

function Form({ planId, onClose }: { planId: string; onClose: () => void }) {
  const marks = useLayout().plans;
  const saved = marks[planId] ?? UNMARKED;
  const [edit, setEdit] = useState<Schemas["MarkEdit"]>({});
  const { group, rank, note } = { ...saved, ...edit };
  const groups = new Set(Object.values(marks).flatMap((mark) => mark.group ?? []));
  const save = useLayoutEdit();
  const submit = () => save.mutate({ plans: { [planId]: edit } }, { onSuccess: onClose });
  return (
    <form onSubmit={submitting(submit)}>
      <Stack gap="sm">
        <Group align="start">
          <Autocomplete
            flex={1}
            label="Group"
            placeholder="Such as Shortlist"
            data-autofocus
            openOnFocus={false}
            data={[...groups]}
            value={group ?? ""}
            onChange={(name) => setEdit({ ...edit, group: name.trimStart() || null })}
          />
          <NumberInput
            w={110}
            label="My rank"
            placeholder="1 is best"
            min={1}
            hideControls
            allowDecimal={false}
            allowNegative={false}
            value={rank ?? ""}
            onChange={(place) => setEdit({ ...edit, rank: Number(place) || null })}
          />
        </Group>
        <Textarea
          label="Note"
          autosize
          minRows={3}
          value={note}
          onChange={(event) => setEdit({ ...edit, note: event.currentTarget.value })}
        />
        {edit.note !== undefined && save.isIdle && <ChangedMeanwhile saved={saved.note} />}
        <InlineError error={save.error} />
        <DialogButtons onCancel={onClose} loading={save.isPending}>
          Save
        </DialogButtons>
      </Stack>
    </form>
  );
}
