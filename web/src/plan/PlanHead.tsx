import { Button, Group, Menu, Title } from "@mantine/core";
import { Bookmark, ChevronDown, Columns2 } from "lucide-react";
import { Link } from "wouter";
import { useWorkspace } from "../api/workspace";
import { ExportMenu } from "../forward/ExportMenu";
import { usePick } from "../forward/usePick";
import { InlineError } from "../shared/InlineError";
import { paths } from "../shared/paths";
import { MADE_BY, planName } from "../shared/planName";
import { Tag } from "../shared/Tag";
import { VerdictIcon } from "../shared/Verdict";
import { count } from "../shared/words";
import classes from "./plan.module.css";
import type { Plan } from "./types";
import { predecessor } from "./lineage";

export function PlanHead({ plan }: { plan: Plan }) {
  const { id, workspace } = useWorkspace();
  const { version } = plan;
  const pick = usePick();
  const before = predecessor(workspace, version);
  // The steps on the way through a run of edits by hand are of no interest.
  const passed = new Set(
    workspace.plans.filter((own) => own.made_by === "edited").map((own) => own.parent),
  );
  const others = workspace.plans
    .filter((own) => own.offered && own.id !== version.id)
    .filter((own) => own.id === before || own.made_by !== "edited" || !passed.has(own.id))
    .toReversed();

  const about = [
    version.made_by === "brought" && version.name !== version.id
      ? version.name
      : MADE_BY[version.made_by],
    before && `from ${planName(before)}`,
  ].filter(Boolean);
  const days = plan.axis.days.map((day) => day.label).filter(Boolean);
  const span = days.length > 1 ? `${days[0]} to ${days.at(-1)}` : days[0];

  return (
    <div className={classes.head}>
      <div>
        <p className={classes.workspace}>{workspace.name}</p>
        <Group gap="sm">
          <Title order={1}>{planName(version.id)}</Title>
          {workspace.picked === version.id && (
            <span className="pp-no-print">
              <Tag tone="must" icon={Bookmark}>
                Your pick
              </Tag>
            </span>
          )}
        </Group>
        <p>
          {[about.join(", "), count(plan.steps.length, "step"), span].filter(Boolean).join(" · ")}
        </p>
      </div>
      <Group gap="xs" className={`${classes.actions} pp-no-print`}>
        {workspace.picked !== version.id && (
          <Button
            variant="default"
            leftSection={<Bookmark size={16} aria-hidden />}
            loading={pick.isPending}
            onClick={() => pick.mutate(version.id)}
          >
            Pick this
          </Button>
        )}
        {others.length > 0 && (
          <Menu position="bottom-end">
            <Menu.Target>
              <Button
                variant="default"
                leftSection={<Columns2 size={16} aria-hidden />}
                rightSection={<ChevronDown size={14} aria-hidden />}
              >
                Compare
              </Button>
            </Menu.Target>
            <Menu.Dropdown mah={360} style={{ overflowY: "auto" }}>
              {others.map((other) => (
                <Menu.Item
                  key={other.id}
                  component={Link}
                  href={paths.compare(id, [other.id, version.id])}
                  rightSection={other.tally && <VerdictIcon verdict={other.tally.verdict} />}
                >
                  With {planName(other.id)}{" "}
                  <small className={classes.aside}>{MADE_BY[other.made_by]}</small>
                </Menu.Item>
              ))}
            </Menu.Dropdown>
          </Menu>
        )}
        <ExportMenu planId={version.id} />
      </Group>
      <InlineError error={pick.error} />
    </div>
  );
}
