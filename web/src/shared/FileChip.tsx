import { CloseButton, Text } from "@mantine/core";
import { FileText } from "lucide-react";
import classes from "./shared.module.css";

export function FileChip({ name, onRemove }: { name: string; onRemove: () => void }) {
  return (
    <div className={classes.file}>
      <FileText size={16} aria-hidden />
      <Text size="sm" flex={1} truncate>
        {name}
      </Text>
      <CloseButton aria-label={`Remove ${name}`} onClick={onRemove} />
    </div>
  );
}
