import { Modal, NativeSelect, Stack, Text, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { DialogButtons } from "../../shared/DialogButtons";
import { submitting } from "../../shared/forms";
import { InlineError } from "../../shared/InlineError";
import type { ChangeStep } from "../changes";
import type { Plan, Step } from "../types";
import { dayChoices, editOf, type Field, fieldsOf, type Typed } from "./fields";
import classes from "./steps.module.css";

/** The old value of these would mislead once one of the others has been changed. */
const SET_BY: Partial<Record<string, string[]>> = {
  end: ["start", "duration"],
  duration: ["end"],
  last: ["day"],
};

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

  function type(field: Field, value: string) {
    const others = Object.entries(typed).filter(([name]) => name !== field.name);
    // An end that stays while the start moves has to be sent, though it is as it was.
    const isHeld = SET_BY[field.name]?.some((other) => other in typed);
    const isChange = isHeld ? value !== "" : value !== (step ? field.read(step) : "");
    setTyped(Object.fromEntries(isChange ? [...others, [field.name, value]] : others));
  }

  function submit() {
    if (step && Object.keys(typed).length === 0) return onClose();
    const edit = editOf(step, plan.axis, typed);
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
              const follows =
                step && !(name in typed) && SET_BY[name]?.some((other) => other in typed);
              const value = typed[name] ?? (step && !follows ? field.read(step) : "");
              const shared = {
                label: name === "title" ? "What happens" : field.label,
                description: step?.unverified.includes(name) ? "A model's guess" : undefined,
                value,
                mod: { field: name },
                onChange: ({ target }: { target: { value: string } }) => type(field, target.value),
              };
              const blank = value ? [] : [{ value: "", label: follows ? "Adjusts" : "Not set" }];
              return field.isDay ? (
                <NativeSelect key={name} {...shared} data={[...blank, ...dayChoices(plan.axis)]} />
              ) : (
                <TextInput
                  key={name}
                  {...shared}
                  placeholder={follows ? "Adjusts" : field.example && `e.g. ${field.example}`}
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
