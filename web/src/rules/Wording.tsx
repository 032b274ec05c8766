import { Button, Group, Text } from "@mantine/core";
import { Pencil } from "lucide-react";
import { Notes } from "../shared/Notes";
import type { Rule } from "./changes";
import { useWordsForm } from "./useWordsForm";
import { WordsForm } from "./WordsForm";

function source({ came_from, words, text }: Rule): string {
  if (came_from === "user") return "";
  if (came_from === "suggestion") return `Suggested. ${words}`;
  if (came_from === "history") return `From your past plans: ${words}.`;
  return `From your ${came_from}${words && words !== text ? `: “${words}”` : "."}`;
}

export function Wording({ rule }: { rule: Rule }) {
  const form = useWordsForm();
  return (
    <section>
      <Group justify="space-between">
        <h3 className="pp-label">Your words</h3>
        <Button
          {...form.opener}
          variant="subtle"
          size="compact-sm"
          leftSection={<Pencil size={13} aria-hidden />}
        >
          Edit
        </Button>
      </Group>
      {form.opened ? (
        <WordsForm rule={rule} purpose="text" onClose={form.close} />
      ) : (
        <Text className="pp-words" fz={22} lh={1.3} mt={-6}>
          {rule.text}
        </Text>
      )}
      {source(rule) && (
        <Text size="xs" c="dimmed">
          {source(rule)}
        </Text>
      )}
      <Notes notes={form.notes} />
    </section>
  );
}
