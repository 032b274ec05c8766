import { Stack } from "@mantine/core";
import type { Schemas } from "../api/client";
import { Row, Rows } from "../shared/Rows";
import { StrengthTag } from "../shared/StrengthTag";
import { count } from "../shared/words";

type Held = Schemas["Contents"];

export function summary({ people, tasks, table, rules, glossary, answers }: Held): string {
  const parts = [
    rules.length && count(rules.length, "rule"),
    people.length && "people",
    (tasks.length || table) && "tasks",
    glossary.length && count(glossary.length, "glossary entry", "glossary entries"),
    answers.length && count(answers.length, "answer"),
  ];
  return parts.filter(Boolean).join(" · ") || "Empty";
}

export function KeptRules({ rules, title }: { rules: Held["rules"]; title?: string }) {
  return (
    <Rows title={title}>
      {rules.map(({ text, strength, reading }, place) => (
        <Row
          key={place}
          detail={reading && `Understood as: ${reading}`}
          end={<StrengthTag strength={strength} />}
        >
          {text}
        </Row>
      ))}
    </Rows>
  );
}

export function Contents({ contents }: { contents: Held }) {
  const rows = (texts: string[]) => texts.map((text, place) => <Row key={place}>{text}</Row>);
  return (
    <Stack gap="sm">
      <Rows title="People">{rows(contents.people)}</Rows>
      <Rows title="Tasks">{rows(contents.tasks)}</Rows>
      <Rows title="Table of tasks">{rows(contents.table.split("\n").filter(Boolean))}</Rows>
      <KeptRules title="Rules" rules={contents.rules} />
      <Rows title="Glossary">{rows(contents.glossary)}</Rows>
      <Rows title="What phrases mean">{rows(contents.answers)}</Rows>
    </Stack>
  );
}
