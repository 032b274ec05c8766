import { Button, Group, Stack, Textarea, TextInput } from "@mantine/core";
import { ArrowRight, WandSparkles } from "lucide-react";
import { type ChangeEvent, useEffect, useRef } from "react";
import { fieldOf, type Schemas } from "../api/client";
import { submitting } from "../shared/forms";
import { InlineError } from "../shared/InlineError";

export type Values = Record<string, string>;

interface Props {
  blanks: Schemas["Blank"][];
  values: Values;
  onChange: (values: Values) => void;
  onSubmit: () => void;
  busy: boolean;
  error: Error | null;
}

export function Blanks({ blanks, values, onChange, onSubmit, busy, error }: Props) {
  const form = useRef<HTMLFormElement>(null);
  const faulty = blanks.find(({ name }) => name === fieldOf(error))?.name;
  useEffect(() => {
    const box = form.current?.querySelector<HTMLElement>("[aria-invalid=true]");
    box?.focus({ preventScroll: true });
    box?.scrollIntoView({ block: "center" });
  }, [error]);
  const isEmpty = (name: string) => !values[name]?.trim();
  // An example that names people would not fit the user's own list of them.
  const open = blanks.filter(({ name, among }) => isEmpty(name) && (!among || isEmpty(among)));
  const fillIn = () =>
    onChange({ ...values, ...Object.fromEntries(open.map((one) => [one.name, one.example])) });
  return (
    <form ref={form} onSubmit={submitting(onSubmit)}>
      <Stack className="pp-card" p="lg">
        {blanks.map(({ name, kind, question, example, optional, limits }, place) => {
          const box = {
            label: question,
            description: optional
              ? `May be left empty. ${limits.replace(/^0 to/, "Up to")}`
              : limits.replace(/^./, (first) => first.toUpperCase()),
            placeholder: `For example: ${example}`,
            autoFocus: place === 0,
            value: values[name] ?? "",
            error: name === faulty && error?.message,
            onChange: (event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) =>
              onChange({ ...values, [name]: event.currentTarget.value }),
          };
          return kind === "people" || kind === "things" ? (
            <Textarea key={name} {...box} autosize minRows={2} />
          ) : (
            <TextInput key={name} {...box} />
          );
        })}
        {!faulty && <InlineError error={error} />}
        <Group justify="space-between" gap="xs">
          <Button
            variant="subtle"
            size="compact-sm"
            leftSection={<WandSparkles size={14} aria-hidden />}
            onClick={fillIn}
          >
            Put examples in the empty ones
          </Button>
          <Button type="submit" loading={busy} rightSection={<ArrowRight size={16} aria-hidden />}>
            Look it over
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
