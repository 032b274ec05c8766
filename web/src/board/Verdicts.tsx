import { Group, Text } from "@mantine/core";
import { Heart, Sparkles } from "lucide-react";
import type { Schemas } from "../api/client";
import { useWorkspace } from "../api/workspace";
import { Tag } from "../shared/Tag";
import { VerdictBadge, VerdictIcon } from "../shared/Verdict";
import { count } from "../shared/words";
import classes from "./plan.module.css";

const MOST_NAMED = 3;

function musts({ verdict, broken, unknown }: Schemas["Tally"]): string {
  if (verdict === "broken") return `Breaks ${count(broken, "Must")}`;
  return verdict === "unknown" ? `${count(unknown, "Must")} unknown` : "Every Must holds";
}

/** How a plan fares, with the Musts that stand in its way. */
export function Verdicts({ version: { id, tally } }: { version: Schemas["Version"] }) {
  const { workspace, openRule } = useWorkspace();
  if (!tally) return <Text size="xs">Open it to have it checked.</Text>;
  const faults =
    tally.verdict === "holds"
      ? []
      : workspace.rules.filter((rule) => rule.hard && tally.labels[rule.id] === tally.verdict);
  return (
    <>
      <Group gap={4}>
        {tally.verdict === "holds" && !tally.holds ? (
          <Tag>No Musts to check</Tag>
        ) : (
          <VerdictBadge verdict={tally.verdict}>{musts(tally)}</VerdictBadge>
        )}
        {tally.preferences > 0 && (
          <Tag tone="prefer" icon={Heart}>
            {tally.preferences_met} of {tally.preferences} met
          </Tag>
        )}
        {tally.stars !== null && <Tag icon={Sparkles}>Model’s view: {tally.stars} of 5</Tag>}
      </Group>
      {faults.length > 0 && (
        <ul className={`${classes.faults} ${classes.above}`}>
          {faults.slice(0, MOST_NAMED).map((rule) => (
            <li key={rule.id}>
              <button onClick={() => openRule(rule.id, id)}>
                <VerdictIcon verdict={tally.verdict} size={13} />
                <span className="pp-words">{rule.text}</span>
              </button>
            </li>
          ))}
          {faults.length > MOST_NAMED && <li>and {faults.length - MOST_NAMED} more</li>}
        </ul>
      )}
    </>
  );
}
