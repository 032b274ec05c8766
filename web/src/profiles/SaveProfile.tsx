import { Button, Checkbox, Group, Stack, Text, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Check } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { api, fieldOf, unwrap } from "../api/client";
import { refreshKept } from "../api/reuse";
import { useWorkspace } from "../api/workspace";
import { Details } from "../shared/Details";
import { DialogButtons } from "../shared/DialogButtons";
import { submitting } from "../shared/forms";
import { InlineError } from "../shared/InlineError";
import { Notes } from "../shared/Notes";
import { Notice } from "../shared/Notice";
import { paths } from "../shared/paths";
import { Contents, summary } from "./Contents";

export function SaveProfile({ onClose }: { onClose: () => void }) {
  const { id } = useWorkspace();
  const [name, setName] = useState("");
  const [tasks, setTasks] = useState(false);
  const params = { path: { workspace_id: id } };
  const save = useMutation({
    mutationFn: (replace: boolean) => {
      const body = { name, tasks, replace };
      return unwrap(api.POST("/api/workspaces/{workspace_id}/profile", { params, body }));
    },
    onSuccess: refreshKept,
  });
  const isTaken = fieldOf(save.error) === "replace";
  if (save.data?.profile.contents) {
    const { name, contents } = save.data.profile;
    return (
      <Stack gap="sm">
        <Notice tone="must" icon={Check} role="status">
          Saved “{name}”: {summary(contents)}. Tick it on the start page next time.
        </Notice>
        <Notes notes={save.data.notes} />
        <Details summary="What is in it">
          <Contents contents={contents} />
        </Details>
        <Group justify="flex-end" gap="xs">
          <Button variant="default" component={Link} href={paths.profiles}>
            See your profiles
          </Button>
          <Button autoFocus onClick={onClose}>
            Done
          </Button>
        </Group>
      </Stack>
    );
  }
  return (
    <form onSubmit={submitting(() => save.mutate(false))}>
      <Stack gap="sm">
        <Text size="sm" c="dimmed">
          It keeps the ticked rules, the people, the glossary and your answers about what phrases
          mean. Anything about particular dates is left out.
        </Text>
        <TextInput
          label="Name"
          placeholder="For example: Café"
          data-autofocus
          value={name}
          onChange={(event) => {
            setName(event.currentTarget.value);
            save.reset();
          }}
        />
        <Checkbox
          label="Keep the tasks too"
          description="For things that come round every time, such as shifts."
          checked={tasks}
          onChange={(event) => setTasks(event.currentTarget.checked)}
        />
        {isTaken ? (
          <Notice tone="unknown" role="alert">
            {save.error?.message}
            <Button size="xs" display="block" mt="xs" onClick={() => save.mutate(true)}>
              Replace it
            </Button>
          </Notice>
        ) : (
          <InlineError error={save.error} />
        )}
        <DialogButtons onCancel={onClose} loading={save.isPending}>
          Save
        </DialogButtons>
      </Stack>
    </form>
  );
}
