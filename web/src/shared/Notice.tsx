import { Info, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import classes from "./shared.module.css";
import type { Tone } from "./Tag";

interface Props {
  tone?: Tone;
  icon?: LucideIcon;
  role?: "alert" | "status";
  children: ReactNode;
}

export function Notice({ tone = "plain", icon: Icon = Info, role, children }: Props) {
  return (
    <div className={classes.notice} data-tone={tone} role={role}>
      <Icon size={16} aria-hidden />
      <div>{children}</div>
    </div>
  );
}
