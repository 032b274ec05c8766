import { Button } from "@mantine/core";
import { Eye, EyeOff } from "lucide-react";
import { Agenda } from "../plan/Agenda";
import type { Plan } from "../plan/types";
import { headline } from "../plan/headline";
import { VerdictBadge } from "../shared/Verdict";
import { Changes } from "./Changes";
import classes from "./forward.module.css";

export function PreviewButton({
  isOpen,
  onChange,
}: {
  isOpen: boolean;
  onChange(isOpen: boolean): void;
}) {
  const Icon = isOpen ? EyeOff : Eye;
  return (
    <Button
      size="xs"
      variant="subtle"
      leftSection={<Icon size={14} aria-hidden />}
      aria-expanded={isOpen}
      onClick={() => onChange(!isOpen)}
    >
      Preview the plan
    </Button>
  );
}

/** A plan that the user has not taken yet, with what would change in it. */
export function PlanPreview({ plan, changes }: { plan: Plan; changes: Plan["changes"] }) {
  const kept = changes.filter((change) => !change.kinds.includes("dropped"));
  return (
    <div className={classes.preview}>
      <div>
        <VerdictBadge verdict={plan.tally.verdict}>Then: {headline(plan.tally)}</VerdictBadge>
      </div>
      <Changes changes={changes} />
      <Agenda plan={plan} stressed={kept.map((change) => change.step_id)} />
    </div>
  );
}
