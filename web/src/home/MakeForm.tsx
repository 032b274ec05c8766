import { Button, Group, Stack, Textarea } from "@mantine/core";
import { getHotkeyHandler } from "@mantine/hooks";
import { ArrowRight } from "lucide-react";
import { useState } from "react";
import { ChooseFile } from "../shared/ChooseFile";
import { FileChip } from "../shared/FileChip";
import { submitting } from "../shared/forms";
import { InlineError } from "../shared/InlineError";
import { fileUpload } from "../shared/uploads";
import classes from "./home.module.css";
import { create, useStart } from "./useStart";

const EXAMPLE = `For example: Saturday with the kids.
- Swimming (1 hour)
- Library (45 min)
- Lunch (1 hour)
Nothing before 9am. Swimming must be before lunch.`;

export function MakeForm({ labelledBy }: { labelledBy: string }) {
  const [request, setRequest] = useState("");
  const [tasks, setTasks] = useState<File | null>(null);
  const start = useStart(async () => {
    if (!request.trim() && !tasks) {
      throw new Error("Say what you are planning, or try one of the examples below.");
    }
    return create({ request, tasks: tasks && (await fileUpload(tasks)) });
  });
  const submit = () => start.isPending || start.mutate();
  return (
    <form onSubmit={submitting(submit)}>
      <Stack p="lg" pt="sm" gap="sm">
        <Textarea
          aria-labelledby={labelledBy}
          variant="unstyled"
          classNames={{ input: classes.request }}
          autosize
          autoFocus
          minRows={5}
          maxRows={16}
          placeholder={EXAMPLE}
          value={request}
          onChange={(event) => setRequest(event.currentTarget.value)}
          onKeyDown={getHotkeyHandler([["mod+Enter", submit]])}
        />
        {tasks && <FileChip name={tasks.name} onRemove={() => setTasks(null)} />}
        <InlineError error={start.error} />
        <Group justify="space-between" gap="xs">
          <ChooseFile onChoose={setTasks}>Add a table of tasks</ChooseFile>
          <Button
            type="submit"
            loading={start.isPending}
            rightSection={<ArrowRight size={16} aria-hidden />}
          >
            Start
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
