import { Modal, NativeSelect, Stack, Text, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { DialogButtons } from "../../shared/DialogButtons";
import { submitting } from "../../shared/forms";
import { InlineError } from "../../shared/InlineError";
import type { ChangeStep } from "../changes";
import type { Plan, Step } from "../types";
import { dayChoices, editOf, fieldsOf, type Typed } from "./fields";
import classes from "./steps.module.css";

interface Props {
  plan: Plan;
  /** Null to add one. */
  step: Step | null;
  change: ChangeStep;
  onClose(): void;
  onAdded(stepId: string): void;
}

export function StepForm({ plan, step, change, onClose, onAdded }: Props) {
  const fields = fieldsOf(plan);
  const hasDays = fields.some((field) => field.name === "day");
  const [typed, setTyped] = useState<Typed>(step || !hasDays ? {} : { day: "0" });
  const save = useMutation({
    mutationFn: change,
    onSuccess(made) {
      const added = made?.changes.find(({ kinds }) => kinds.includes("added"));
      onClose();
      if (!step && added) onAdded(added.step_id);
    },
  });

  function submit() {
    // Of a new step, a blank says nothing. Of an old one, it clears what was there.
    const given = Object.entries(typed).filter(([name, value]) => {
      const field = fields.find((own) => own.name === name);
      return value !== (step && field ? field.read(step) : "");
    });
    if (step && given.length === 0) return onClose();
    const edit = editOf(step, plan.axis, Object.fromEntries(given));
    save.mutate(step ? { kind: "edit", stepId: step.id, edit } : { kind: "add", edit });
  }

  const more = step ? [...step.notes, ...pairs(step.uses), ...pairs(step.texts)] : [];
  return (
    <Modal opened onClose={onClose} title={step ? "Edit step" : "Add a step"}>
      <form onSubmit={submitting(submit)}>
        <Stack>
          <div className={classes.form}>
            {fields.map((field) => {
              const { name } = field;
              const value = typed[name] ?? (step ? field.read(step) : "");
              const shared = {
                label: name === "title" ? "What happens" : field.label,
                description: step?.unverified.includes(name) ? "A model's guess" : undefined,
                value,
                mod: { field: name },
                onChange: ({ target }: { target: { value: string } }) =>
                  setTyped({ ...typed, [name]: target.value }),
              };
              const blank = value ? [] : [{ value: "", label: "Not set" }];
              return field.isDay ? (
                <NativeSelect key={name} {...shared} data={[...blank, ...dayChoices(plan.axis)]} />
              ) : (
                <TextInput
                  key={name}
                  {...shared}
                  placeholder={field.example && `e.g. ${field.example}`}
                  autoComplete="off"
                  data-autofocus={name === "title" || undefined}
                />
              );
            })}
          </div>
          {more.length > 0 && (
            <Text size="sm" c="dimmed">
              {more.join(" · ")}
            </Text>
          )}
          <InlineError error={save.error} />
          <DialogButtons onCancel={onClose} loading={save.isPending}>
            {step ? "Save" : "Add step"}
          </DialogButtons>
        </Stack>
      </form>
    </Modal>
  );
}

function pairs(named: Record<string, string | number>): string[] {
  return Object.entries(named).map(([name, value]) => `${name}: ${value}`);
}
