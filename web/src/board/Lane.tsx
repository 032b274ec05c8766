import { Text } from "@mantine/core";
import { type DragEvent, type ReactNode, useState } from "react";
import { tell } from "../api/notes";
import { useWorkspace } from "../api/workspace";
import { type Rule, useStrictness } from "../rules/changes";
import { type Kind, kindOf, KINDS } from "../rules/kinds";
import { InlineError } from "../shared/InlineError";
import { planName } from "../shared/planName";
import { AddRule } from "./AddRule";
import { useBoard } from "./context";
import classes from "./lane.module.css";
import { dragType, RuleRow } from "./RuleRow";

const EMPTY: Record<Kind, string> = {
  must: "What a plan may never break.",
  prefer: "What would be nice, but can give way.",
};

export function matching(rules: Rule[], search: string): Rule[] {
  const wanted = search.trim().toLowerCase();
  return rules.filter((rule) => rule.text.toLowerCase().includes(wanted));
}

interface Props {
  kind: Kind;
  columns?: number;
  /** Where the map ties a line to a rule. */
  anchor?: (rule: Rule) => ReactNode;
}

/** All the Musts, or all the preferences. */
export function Lane({ kind, columns = 1, anchor }: Props) {
  const { id, workspace } = useWorkspace();
  const { lens, search } = useBoard();
  const [over, setOver] = useState(false);
  const strictness = useStrictness();
  const { name, icon: Icon, other } = KINDS[kind];
  const all = workspace.rules.filter((rule) => kindOf(rule) === kind);
  const rules = matching(all, search);

  const move = (ruleId: string, to: Kind) =>
    strictness.mutate(
      { id: ruleId, strength: KINDS[to].strength },
      { onSuccess: ({ notes }) => tell(id, notes) },
    );
  const hover = (event: DragEvent) => {
    if (!event.dataTransfer.types.includes(dragType(other))) return;
    event.preventDefault();
    setOver(true);
  };
  const drop = (event: DragEvent) => {
    const ruleId = event.dataTransfer.getData(dragType(other));
    setOver(false);
    if (!ruleId) return;
    event.preventDefault();
    move(ruleId, kind);
  };

  return (
    <section
      className={`pp-card ${classes.lane}`}
      aria-label={name}
      data-tone={kind}
      data-over={over || undefined}
      onDragOver={hover}
      onDragLeave={() => setOver(false)}
      onDrop={drop}
    >
      <header>
        <Icon size={17} aria-hidden />
        <h2>{name}</h2>
        <span>{rules.length < all.length ? `${rules.length} of ${all.length}` : all.length}</span>
        {lens?.tally && all.length > 0 && <small>in {planName(lens.id)}</small>}
      </header>
      {rules.length ? (
        <ul style={{ gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))` }}>
          {rules.map((rule) => (
            <RuleRow key={rule.id} rule={rule} onMove={() => move(rule.id, other)}>
              {anchor?.(rule)}
            </RuleRow>
          ))}
        </ul>
      ) : (
        <Text size="sm" c="dimmed" px="md" pt="sm" pb={6}>
          {all.length ? "None with those words." : EMPTY[kind]}
        </Text>
      )}
      <footer className="nodrag">
        <InlineError error={strictness.error} />
        <AddRule kind={kind} />
      </footer>
    </section>
  );
}
