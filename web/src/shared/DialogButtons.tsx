import { Button, type ButtonProps, Group } from "@mantine/core";

/** The foot of a form: a way out, and the button that submits it. */
export function DialogButtons({ onCancel, ...submit }: ButtonProps & { onCancel: () => void }) {
  return (
    <Group justify="flex-end" gap="xs">
      <Button variant="default" size={submit.size} onClick={onCancel}>
        Cancel
      </Button>
      <Button type="submit" {...submit} />
    </Group>
  );
}
