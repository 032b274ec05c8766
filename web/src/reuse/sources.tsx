import { Anchor, Group, Radio, Stack, Text, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { profilesQuery } from "../api/reuse";
import { ProfilePicker } from "../profiles/ProfilePicker";
import { DialogButtons } from "../shared/DialogButtons";
import { submitting } from "../shared/forms";
import { InlineError } from "../shared/InlineError";
import { PasteOrDrop } from "../shared/PasteOrDrop";
import { paths } from "../shared/paths";
import { isBlank, type Source, upload } from "../shared/uploads";
import type { Choosing } from "./Reviewing";

interface Props extends Choosing {
  given: Parameters<Choosing["review"]>[0];
  children: ReactNode;
}

function SourceForm({ given, children, review, busy, error, onClose }: Props) {
  return (
    <form onSubmit={submitting(() => review(given))}>
      <Stack gap="sm">
        {children}
        <InlineError error={error} />
        <DialogButtons onCancel={onClose} loading={busy}>
          Look it over
        </DialogButtons>
      </Stack>
    </form>
  );
}

export function FromProfiles(choosing: Choosing) {
  const list = useQuery(profilesQuery);
  const [profiles, setProfiles] = useState<string[]>([]);
  const given = () => {
    if (!profiles.length) throw new Error("Tick one or more profiles.");
    return { profiles };
  };
  if (!list.data) return <InlineError error={list.error} />;
  if (!list.data.length) {
    return (
      <Text size="sm">
        You have no profiles yet. Save a workspace as one, or{" "}
        <Anchor component={Link} href={paths.profiles} inherit underline="always">
          upload one
        </Anchor>
        .
      </Text>
    );
  }
  return (
    <SourceForm {...choosing} given={given}>
      <ProfilePicker
        label="Profiles"
        profiles={list.data}
        chosen={profiles}
        onChange={setProfiles}
      />
    </SourceForm>
  );
}

export function FromRules(choosing: Choosing) {
  const [source, setSource] = useState<Source>("");
  const [kind, setKind] = useState("must");
  const given = async () => {
    if (isBlank(source)) throw new Error("Paste the rules, or choose their file.");
    return { rules: await upload(source, "your list"), hard: kind === "must" };
  };
  return (
    <SourceForm {...choosing} given={given}>
      <PasteOrDrop
        label="Your rules"
        choose="Rules file"
        placeholder="Drop a spreadsheet or a text file here, or paste the rules, one to a line."
        rows={4}
        value={source}
        onChange={setSource}
      />
      <Radio.Group
        label="A rule that does not say how strict it is"
        value={kind}
        onChange={setKind}
      >
        <Group mt={6}>
          <Radio value="must" label="is a Must" />
          <Radio value="prefer" label="is a preference" />
        </Group>
      </Radio.Group>
    </SourceForm>
  );
}

export function FromCalendar(choosing: Choosing) {
  const [source, setSource] = useState<Source>("");
  const [who, setWho] = useInputState("");
  const [first, setFirst] = useInputState("");
  const [last, setLast] = useInputState("");
  const given = async () => {
    if (isBlank(source)) throw new Error("Choose the calendar’s file.");
    const calendar = { ...(await upload(source, "Your calendar")), who };
    return { calendar, first_day: first || null, last_day: last || null };
  };
  return (
    <SourceForm {...choosing} given={given}>
      <PasteOrDrop
        label="Your calendar"
        choose="Calendar file"
        placeholder="Drop the .ics file that your calendar exports. Each event in it becomes a rule that keeps its time free."
        rows={3}
        value={source}
        onChange={setSource}
      />
      <TextInput
        label="Whose is it?"
        description="With no name, everyone is kept free at these times."
        value={who}
        onChange={setWho}
      />
      <Group grow gap="xs">
        <TextInput type="date" label="First day" value={first} onChange={setFirst} />
        <TextInput type="date" label="Last day" value={last} onChange={setLast} />
      </Group>
      <Text size="xs" c="dimmed" mt={-6}>
        Leave both empty to use the days of the plan.
      </Text>
    </SourceForm>
  );
}
