import { Group, Slider, Text } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { useState } from "react";
import { InlineError } from "../shared/InlineError";
import { Notes } from "../shared/Notes";
import { Tag } from "../shared/Tag";
import { type Rule, useStrictness } from "./changes";
import { kindOf, KINDS } from "./kinds";

const MARKS = [
  { value: 17, label: "Low" },
  { value: 50, label: "Medium" },
  { value: 83, label: "High" },
  { value: 100, label: "Must" },
];
// A run of key presses is one change, and so one undo.
const PAUSE_MS = 350;

function band(strictness: number): string {
  if (strictness === 100) return "Must";
  return `Prefer, ${strictness > 66 ? "high" : strictness > 33 ? "medium" : "low"}`;
}

export function Strictness({ rule }: { rule: Rule }) {
  const change = useStrictness();
  const [held, setHeld] = useState<number | null>(null);
  const save = useDebouncedCallback(
    (strictness: number) =>
      change.mutate(
        { id: rule.id, strictness },
        { onSettled: () => setHeld((now) => (now === strictness ? null : now)) },
      ),
    { delay: PAUSE_MS, flushOnUnmount: true },
  );
  const value = held ?? rule.strictness;
  const kind = kindOf({ hard: value === 100 });
  return (
    <section>
      <Group justify="space-between">
        <h3 className="pp-label">How strict</h3>
        <Tag tone={kind} icon={KINDS[kind].icon}>
          {band(value)}
        </Tag>
      </Group>
      <Slider
        thumbLabel="How strict"
        thumbValueText={`${value}: ${band(value)}`}
        mb="lg"
        mr="xs"
        size="sm"
        thumbSize={18}
        label={null}
        marks={MARKS}
        styles={{ markLabel: { fontSize: 12, color: "var(--pp-quiet)" } }}
        disabled={!rule.can_be_soft}
        value={value}
        onChange={setHeld}
        onChangeEnd={save}
      />
      <Text size="sm" aria-live="polite">
        {rule.effect.text}
      </Text>
      <Notes notes={change.data?.notes} />
      <InlineError error={change.error} />
    </section>
  );
}
