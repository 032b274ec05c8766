import { Stack } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import {
  CalendarDays,
  CookingPot,
  GraduationCap,
  HardHat,
  Heart,
  Landmark,
  type LucideIcon,
  Luggage,
  NotebookPen,
  PaintRoller,
  Users,
} from "lucide-react";
import { useLocation } from "wouter";
import { templatesQuery } from "../api/reuse";
import { InlineError } from "../shared/InlineError";
import { paths } from "../shared/paths";
import classes from "./home.module.css";
import { Tile } from "./Tile";

const ICONS: Record<string, LucideIcon> = {
  "building-site": HardHat,
  "campus-event": GraduationCap,
  dinner: CookingPot,
  "family-trip": Luggage,
  "grant-budget": Landmark,
  "personal-week": CalendarDays,
  renovation: PaintRoller,
  "shift-rota": Users,
  wedding: Heart,
};

export function Templates() {
  const templates = useQuery(templatesQuery);
  const [, navigate] = useLocation();
  return (
    <Stack p="md" gap="sm">
      <InlineError error={templates.error} />
      <div className={classes.examples}>
        {templates.data?.map(({ name, title, summary }) => (
          <Tile
            key={name}
            icon={ICONS[name] ?? NotebookPen}
            title={title}
            summary={summary}
            onClick={() => navigate(paths.template(name))}
          />
        ))}
      </div>
    </Stack>
  );
}
