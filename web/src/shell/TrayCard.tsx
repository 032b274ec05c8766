import { CloseButton, Loader, Text } from "@mantine/core";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { Tone } from "../shared/Tag";
import classes from "./shell.module.css";

interface Props {
  /** With none, a spinner. */
  icon?: LucideIcon;
  tone?: Tone;
  title: string;
  action?: ReactNode;
  onClose?: () => void;
  children?: ReactNode;
}

/** News that belongs to no one control, at the foot of the window. */
export function TrayCard({ icon: Icon, tone = "must", title, action, onClose, children }: Props) {
  return (
    <section className={`pp-card ${classes.trayCard}`} data-tone={tone} aria-label={title}>
      {Icon ? <Icon size={18} aria-hidden /> : <Loader size={18} mt={2} aria-hidden />}
      <div>
        <Text fw={600} size="sm">
          {title}
        </Text>
        <Text component="div" size="sm" c="dimmed">
          {children}
        </Text>
      </div>
      {action}
      {onClose && <CloseButton aria-label="Dismiss" onClick={onClose} />}
    </section>
  );
}
