import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import classes from "./shared.module.css";

export type Tone = "holds" | "broken" | "unknown" | "must" | "prefer" | "plain";

interface Props {
  tone?: Tone;
  icon?: LucideIcon;
  children: ReactNode;
}

export function Tag({ tone = "plain", icon: Icon, children }: Props) {
  return (
    <span className={classes.tag} data-tone={tone}>
      {Icon && <Icon size={13} strokeWidth={2.4} aria-hidden />}
      {children}
    </span>
  );
}
