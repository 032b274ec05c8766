import { Button, Checkbox, Divider, Drawer, NativeSelect, Stack, Switch } from "@mantine/core";
import { Link } from "wouter";
import { api, type Schemas, unwrap } from "../api/client";
import { useAbout } from "../api/machine";
import { useChange, useWorkspace } from "../api/workspace";
import { InlineError } from "../shared/InlineError";
import { paths } from "../shared/paths";
import { Appearance } from "./Appearance";

type Settings = Schemas["Settings"];
type Habit = Exclude<Settings["no_defaults"][number], "all">;

const HABITS: Record<Habit, string> = {
  hours: "Keep to waking hours",
  meals: "Meals at mealtimes",
  overlap: "Nobody does two things at once",
  resources: "Nothing is used twice at once",
};
// Any fixed number will do: it makes the draw repeatable.
const SEED = 1;

export function WorkspaceSettings({ opened, onClose }: { opened: boolean; onClose: () => void }) {
  const change = useChange((body: Schemas["SettingsEdit"], _, params) =>
    unwrap(api.PATCH("/api/workspaces/{workspace_id}/settings", { params, body })),
  );
  const saved = useWorkspace().workspace.settings;
  const settings: Settings = { ...saved, ...(change.isPending && change.variables) };
  const habits = Object.keys(HABITS) as Habit[];
  const left = settings.no_defaults.includes("all") ? habits : settings.no_defaults;

  const amount = (key: "count" | "seconds" | "rounds", label: string, usual: number[]) => (
    <NativeSelect
      label={label}
      data={[...new Set([...usual, settings[key]])].sort((a, b) => a - b).map(String)}
      value={settings[key]}
      onChange={(event) => change.mutate({ [key]: Number(event.currentTarget.value) })}
    />
  );
  const flag = (key: "repair" | "judge" | "stars" | "strict", label: string, about?: string) => (
    <Switch
      label={label}
      description={about}
      checked={settings[key]}
      onChange={(event) => change.mutate({ [key]: event.currentTarget.checked })}
    />
  );

  const mayChoose = useAbout()?.may_change_models;
  return (
    <Drawer opened={opened} onClose={onClose} title="Settings for this workspace" padding="lg">
      <Stack>
        <InlineError error={change.error} />
        <h3 className="pp-label">Making plans</h3>
        {amount("count", "Plans to make each time", [1, 2, 3, 5, 8])}
        {amount("seconds", "Seconds to allow for each search", [5, 10, 30, 60, 120])}
        <Stack gap="xs" role="group" aria-label="Common sense to apply">
          {habits.map((habit) => (
            <Checkbox
              key={habit}
              label={HABITS[habit]}
              checked={!left.includes(habit)}
              onChange={({ currentTarget: { checked } }) =>
                change.mutate({
                  no_defaults: checked ? left.filter((own) => own !== habit) : [...left, habit],
                })
              }
            />
          ))}
        </Stack>
        <Switch
          label="Leave preferences to chance"
          description="Each is used with a chance equal to its strictness."
          checked={settings.sample !== null}
          onChange={(event) => change.mutate({ sample: event.currentTarget.checked ? SEED : null })}
        />
        <Divider />
        <h3 className="pp-label">Checking</h3>
        {flag(
          "strict",
          "Take nothing for granted",
          "A verdict that rests on an assumption, such as “no price means free”, becomes unknown.",
        )}
        <Divider />
        <h3 className="pp-label">With a language model</h3>
        {amount("rounds", "Times to send a faulty draft back", [0, 1, 2, 3])}
        {flag("repair", "Fix what it still gets wrong")}
        {flag("judge", "Ask it about matters of taste")}
        {flag("stars", "Show its rating out of 5")}
        {mayChoose && (
          <Button variant="default" component={Link} href={paths.settings}>
            Choose a model
          </Button>
        )}
        <Divider />
        <h3 className="pp-label">Appearance</h3>
        <Appearance />
      </Stack>
    </Drawer>
  );
}
