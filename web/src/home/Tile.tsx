import { Loader, Text } from "@mantine/core";
import type { LucideIcon } from "lucide-react";
import classes from "./home.module.css";

interface Props {
  icon: LucideIcon;
  title: string;
  summary: string;
  busy?: boolean;
  onClick: () => void;
}

export function Tile({ icon: Icon, title, summary, busy, onClick }: Props) {
  return (
    <button className={classes.example} aria-busy={busy} onClick={onClick}>
      <span className={classes.exampleIcon} aria-hidden>
        {busy ? <Loader size={18} /> : <Icon size={18} />}
      </span>
      <span>
        <Text span display="block" fw={600} size="sm">
          {title}
        </Text>
        <Text span display="block" c="dimmed" size="xs" mt={2}>
          {summary}
        </Text>
      </span>
    </button>
  );
}
