import { Button, Group, Text } from "@mantine/core";
import { Check, CircleHelp, Plus, Undo2 } from "lucide-react";
import { useState } from "react";
import { api, type Schemas, unwrap } from "../api/client";
import { useChange } from "../api/workspace";
import { IconButton } from "../shared/IconButton";
import { InlineError } from "../shared/InlineError";
import { planName } from "../shared/planName";
import classes from "./rules.module.css";

type Match = Schemas["StepMatch"];

const ICONS = { yes: Check, no: Plus, unsure: CircleHelp };
const FIRST_FEW = 5;

export function Matches({ card }: { card: Schemas["RuleCard"] }) {
  const phrases = card.phrases.filter(({ steps }) => steps.length);
  if (!phrases.length) return null;
  return (
    <section>
      <h3 className="pp-label">
        What it applies to {card.plan_id && `in ${planName(card.plan_id)}`}
      </h3>
      {phrases.map((phrase) => (
        <Phrase key={phrase.phrase} {...phrase} />
      ))}
      <Text size="xs" c="dimmed">
        Choose a step to put it in or take it out. That is remembered for every plan.
      </Text>
    </section>
  );
}

function Phrase({ phrase, steps }: Schemas["Phrase"]) {
  const [all, setAll] = useState(false);
  // The order is that of the first look, so a step does not jump away when it is corrected.
  const [order] = useState(steps.map(({ title }) => title));
  const say = useChange((body: Schemas["Meaning"], _, params) =>
    unwrap(api.PUT("/api/workspaces/{workspace_id}/matches", { params, body })),
  );
  const forget = useChange((question_id: string, _, { path, query }) =>
    unwrap(
      api.DELETE("/api/workspaces/{workspace_id}/answers/{question_id}", {
        params: { path: { ...path, question_id }, query },
      }),
    ),
  );
  const shown = steps
    .toSorted((a, b) => order.indexOf(a.title) - order.indexOf(b.title))
    .filter(
      (step, place) => all || place < FIRST_FEW || step.answer !== "no" || step.by === "user",
    );
  return (
    <div role="group" aria-label={`What “${phrase}” means`}>
      <Text size="sm" mb={6}>
        <b>“{phrase}”</b> {summary(steps)}
      </Text>
      <Group gap={6}>
        {shown.map((step) => (
          <Step
            key={step.title}
            step={step}
            onSay={(means) => say.mutate({ phrase, title: step.title, means })}
            onForget={() => forget.mutate(step.question_id)}
          />
        ))}
        {shown.length < steps.length && (
          <Button variant="subtle" size="compact-xs" h={26} onClick={() => setAll(true)}>
            {steps.length - shown.length} more
          </Button>
        )}
        <InlineError error={say.error ?? forget.error} />
      </Group>
    </div>
  );
}

function summary(steps: Match[]): string {
  if (steps.some(({ answer }) => answer === "unsure")) return "may mean these. Does it?";
  return steps.some(({ answer }) => answer === "yes")
    ? "means the ticked steps:"
    : "means no step:";
}

interface StepProps {
  step: Match;
  onSay: (means: boolean) => void;
  onForget: () => void;
}

function Step({ step: { title, answer, by }, onSay, onForget }: StepProps) {
  const Icon = ICONS[answer];
  return (
    <span className={classes.match} data-answer={answer}>
      <button
        role="checkbox"
        aria-checked={answer === "unsure" ? "mixed" : answer === "yes"}
        onClick={() => onSay(answer !== "yes")}
      >
        <Icon size={13} aria-hidden />
        {title}
      </button>
      {answer === "unsure" && (
        <>
          <button aria-label={`Yes: ${title}`} onClick={() => onSay(true)}>
            <b>Yes</b>
          </button>
          <button aria-label={`No: ${title}`} onClick={() => onSay(false)}>
            <b>No</b>
          </button>
        </>
      )}
      {by === "user" && (
        <IconButton
          icon={Undo2}
          size={26}
          radius="xl"
          label={`Take back what you said about ${title}`}
          onClick={onForget}
        />
      )}
    </span>
  );
}
