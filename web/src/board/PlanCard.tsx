import { Group, Text } from "@mantine/core";
import { Columns2, Star, StickyNote } from "lucide-react";
import { Link } from "wouter";
import { useWorkspace } from "../api/workspace";
import { IconButton } from "../shared/IconButton";
import { InlineError } from "../shared/InlineError";
import { paths } from "../shared/paths";
import { MADE_BY, planName } from "../shared/planName";
import { Tag } from "../shared/Tag";
import { count } from "../shared/words";
import { useBoard } from "./context";
import type { Shown } from "./family";
import { Organise } from "./Organise";
import classes from "./plan.module.css";
import { Thumbnail } from "./Thumbnail";
import { UNMARKED, useLayout, useLayoutEdit } from "./useLayout";
import { Verdicts } from "./Verdicts";

function origin({ version, edits, parent }: Shown): string {
  if (!version.offered) return "An earlier attempt";
  const how = edits > 1 ? `${edits} edits by hand` : MADE_BY[version.made_by];
  return parent ? `${how}, from ${planName(parent)}` : how;
}

export function PlanCard({ plan }: { plan: Shown }) {
  const { id, workspace } = useWorkspace();
  const { lens, lookThrough, compared, toggleCompared } = useBoard();
  const { version } = plan;
  const name = planName(version.id);
  const mark = useLayout().plans[version.id] ?? UNMARKED;
  const star = useLayoutEdit();
  const picked = workspace.picked === version.id;
  const best = workspace.candidates.length > 1 && workspace.candidates[0] === version.id;
  return (
    <article
      className={`pp-card ${classes.plan}`}
      aria-label={name}
      data-attempt={!version.offered || undefined}
      data-lens={lens?.id === version.id || undefined}
      onPointerEnter={() => lookThrough(version.id)}
      onFocus={() => lookThrough(version.id)}
    >
      <header>
        <h3>
          <Link href={paths.plan(id, version.id)} draggable={false}>
            {name}
          </Link>
        </h3>
        {picked ? <Tag tone="must">Your pick</Tag> : best && <Tag tone="must">Best</Tag>}
        {mark.rank !== null && <Tag>My no. {mark.rank}</Tag>}
        <Group gap={0} ml="auto" wrap="nowrap" className={`nodrag ${classes.above}`}>
          <IconButton
            icon={Star}
            label={`Star ${name}`}
            tip="Star"
            className={classes.star}
            aria-pressed={mark.star}
            onClick={() => star.mutate({ plans: { [version.id]: { star: !mark.star } } })}
          />
          <Organise planId={version.id} />
          <IconButton
            icon={Columns2}
            label={`Compare ${name}`}
            tip="Choose for comparing"
            className={classes.compare}
            aria-pressed={compared.includes(version.id)}
            onClick={() => toggleCompared(version.id)}
          />
        </Group>
      </header>
      <Text size="xs" c="dimmed" mt={-8}>
        {origin(plan)} · {count(version.step_count, "step")}
      </Text>
      {version.feedback && (
        <Text className="pp-words" size="sm" fs="italic" lineClamp={3}>
          “{version.feedback}”
        </Text>
      )}
      {version.offered && <Thumbnail version={version} />}
      <Verdicts version={version} />
      {mark.note && (
        <p className={classes.note}>
          <StickyNote size={13} role="img" aria-label="Your note:" />
          <Text span inherit lineClamp={4}>
            {mark.note}
          </Text>
        </p>
      )}
      <InlineError error={star.error} />
    </article>
  );
}
