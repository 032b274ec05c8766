import { Checkbox } from "@mantine/core";
import { ArrowDown, ArrowUp, BadgeCheck, CircleHelp, Lightbulb, Split } from "lucide-react";
import type { ReactNode } from "react";
import type { Schemas } from "../api/client";
import { useWorkspace } from "../api/workspace";
import { type Rule, useSwitch } from "../rules/changes";
import { doubtAbout } from "../rules/doubt";
import { type Kind, kindOf, KINDS } from "../rules/kinds";
import { IconButton } from "../shared/IconButton";
import { InlineError } from "../shared/InlineError";
import { Tag } from "../shared/Tag";
import { type Verdict, VerdictIcon } from "../shared/Verdict";
import { useBoard } from "./context";
import classes from "./lane.module.css";

// Only what is proved gets a verdict's mark. A goal has none.
const VERDICTS: Partial<Record<Schemas["Tally"]["labels"][string], Verdict>> = {
  holds: "holds",
  met: "holds",
  broken: "broken",
  missed: "broken",
  unknown: "unknown",
  open: "unknown",
};

/** The kind is in the type, because a drop target can read only types until the drop. */
export const dragType = (kind: Kind) => `application/x-planproof-${kind}`;

interface Props {
  rule: Rule;
  onMove: () => void;
  children?: ReactNode;
}

export function RuleRow({ rule, onMove, children }: Props) {
  const { openRule } = useWorkspace();
  const { lens, moved, setMoved } = useBoard();
  const toggle = useSwitch();
  const kind = kindOf(rule);
  const to = KINDS[KINDS[kind].other].name;
  const label = rule.state === "on" ? lens?.tally?.labels[rule.id] : undefined;

  const verdict = rule.coverage === "only judged" ? undefined : label && VERDICTS[label];
  return (
    <li
      className={`nodrag ${classes.rule}`}
      data-state={rule.state}
      data-broken={label === "broken" || undefined}
      draggable
      onDragStart={(event) => {
        event.dataTransfer.setData(dragType(kind), rule.id);
        event.dataTransfer.effectAllowed = "move";
      }}
    >
      <Checkbox
        size="xs"
        radius="sm"
        className={classes.tick}
        aria-label={`Use: ${rule.text}`}
        checked={toggle.isPending ? toggle.variables.on : rule.state === "on"}
        onChange={(event) => toggle.mutate({ ids: [rule.id], on: event.currentTarget.checked })}
      />
      <button
        className={classes.words}
        onClick={() => openRule(rule.id, lens?.id)}
        aria-haspopup="dialog"
      >
        <span className="pp-words">
          {rule.text} {rule.confirmed && <BadgeCheck size={13} role="img" aria-label="Confirmed" />}
        </span>
        {rule.state === "proposed" && <Aside rule={rule} />}
        <Flags rule={rule} />
      </button>
      <IconButton
        className={classes.move}
        icon={rule.hard ? ArrowDown : ArrowUp}
        size={24}
        label={`Move to ${to}: ${rule.text}`}
        tip={`Move to ${to}`}
        autoFocus={moved === rule.id}
        onFocus={() => setMoved(null)}
        onClick={() => {
          setMoved(rule.id);
          onMove();
        }}
      />
      {verdict && (
        <span className={classes.verdict}>
          <VerdictIcon verdict={verdict} hard={rule.hard} />
        </span>
      )}
      {toggle.error && (
        <div className={classes.error}>
          <InlineError error={toggle.error} />
        </div>
      )}
      {children}
    </li>
  );
}

/** What to know before ticking it. */
function Aside({ rule }: { rule: Rule }) {
  if (rule.came_from === "suggestion") return <small>{rule.words}</small>;
  return rule.reading && rule.reading !== rule.text && <small>Read as: {rule.reading}</small>;
}

function Flags({ rule }: { rule: Rule }) {
  const { conflict } = useWorkspace().workspace;
  const doubt = doubtAbout(rule);
  return (
    <span className={classes.flags}>
      {conflict?.rules.some((own) => own.rule_id === rule.id) && (
        <Tag tone="broken" icon={Split}>
          Clashes
        </Tag>
      )}
      {doubt && rule.state !== "off" && (
        <Tag tone="unknown" icon={CircleHelp}>
          {doubt}
        </Tag>
      )}
      {rule.came_from === "suggestion" && rule.state === "proposed" && (
        <Tag icon={Lightbulb}>Suggested</Tag>
      )}
      {rule.coverage === "only judged" && <Tag>A matter of taste</Tag>}
      {rule.strength === "high" && <Tag tone="prefer">High</Tag>}
      {rule.strength === "low" && <Tag>Low</Tag>}
      {rule.state === "off" && <Tag>Off</Tag>}
    </span>
  );
}
