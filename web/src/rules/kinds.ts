import { Heart, ShieldCheck } from "lucide-react";

export const KINDS = {
  must: { name: "Must", icon: ShieldCheck, other: "prefer", strength: "hard" },
  prefer: { name: "Prefer", icon: Heart, other: "must", strength: "medium" },
} as const;

export type Kind = keyof typeof KINDS;

export function kindOf(rule: { hard: boolean }): Kind {
  return rule.hard ? "must" : "prefer";
}
