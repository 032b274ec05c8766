import { Chip, Group, Text } from "@mantine/core";
import type { Schemas } from "../api/client";

interface Props {
  label: string;
  profiles: Schemas["Profile"][];
  /** References, in the order in which they were ticked. */
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

export function ProfilePicker({ label, profiles, chosen, onChange }: Props) {
  return (
    <div>
      <Chip.Group multiple value={chosen} onChange={onChange}>
        <Group role="group" aria-label={label} gap={6}>
          <Text size="sm" c="dimmed" mr={4} aria-hidden>
            {label}
          </Text>
          {profiles.map(({ reference, name, owner }) => (
            <Chip
              key={reference}
              value={reference}
              variant="outline"
              maw="100%"
              styles={{ label: { maxWidth: "100%", overflow: "hidden" } }}
            >
              {owner ? `${name} (${owner}’s)` : name}
            </Chip>
          ))}
        </Group>
      </Chip.Group>
      {chosen.length > 1 && (
        <Text size="xs" c="dimmed" mt={6}>
          Layered in this order: {chosen.join(", then ")}. Where they clash, the later one counts.
        </Text>
      )}
    </div>
  );
}
