import { ActionIcon, type ActionIconProps, type ElementProps, Tooltip } from "@mantine/core";
import type { LucideIcon } from "lucide-react";
import type { Ref } from "react";
import classes from "./shared.module.css";

interface Props extends ActionIconProps, ElementProps<"button", keyof ActionIconProps> {
  ref?: Ref<HTMLButtonElement>;
  icon: LucideIcon;
  label: string;
  /** A shorter label for the tooltip, where the context is in sight. */
  tip?: string;
  /** Unlike `disabled`, this keeps the keyboard's place on the button. */
  unavailable?: boolean;
}

export function IconButton({ icon: Icon, label, tip, unavailable, onClick, ...rest }: Props) {
  return (
    <Tooltip label={tip ?? label}>
      <ActionIcon
        aria-label={label}
        aria-disabled={unavailable}
        onClick={unavailable ? undefined : onClick}
        classNames={{ root: classes.iconButton }}
        {...rest}
      >
        <Icon size={rest.size === "lg" ? 18 : 16} aria-hidden />
      </ActionIcon>
    </Tooltip>
  );
}
