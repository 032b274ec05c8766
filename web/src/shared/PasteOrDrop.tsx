import { Group, Text, Textarea } from "@mantine/core";
import { type DragEvent, useId, useState } from "react";
import { ChooseFile } from "./ChooseFile";
import { FileChip } from "./FileChip";
import classes from "./shared.module.css";
import type { Source } from "./uploads";

interface Props {
  label: string;
  /** The words on the button that opens the file picker. */
  choose: string;
  placeholder: string;
  rows: number;
  value: Source;
  onChange: (value: Source) => void;
}

export function PasteOrDrop({ label, choose, placeholder, rows, value, onChange }: Props) {
  const id = useId();
  const [over, setOver] = useState(false);
  // Comes back if the file that took its place is removed.
  const [typed, setTyped] = useState("");
  const take = (file: File) => {
    if (typeof value === "string") setTyped(value);
    onChange(file);
  };
  const hover = (event: DragEvent) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    setOver(true);
  };
  const drop = (event: DragEvent) => {
    const file = event.dataTransfer.files[0];
    setOver(false);
    if (!file) return;
    event.preventDefault();
    take(file);
  };
  return (
    <div
      className={classes.drop}
      data-over={over || undefined}
      onDragOver={hover}
      onDragLeave={() => setOver(false)}
      onDrop={drop}
    >
      <Group justify="space-between" mb={4} gap={0}>
        <Text component="label" htmlFor={id} size="sm" fw={600}>
          {label}
        </Text>
        <ChooseFile onChoose={take}>{choose}</ChooseFile>
      </Group>
      {typeof value === "string" ? (
        <Textarea
          id={id}
          autosize
          minRows={rows}
          maxRows={14}
          placeholder={placeholder}
          value={value}
          onChange={(event) => onChange(event.currentTarget.value)}
        />
      ) : (
        <FileChip name={value.name} onRemove={() => onChange(typed)} />
      )}
    </div>
  );
}
