import { Loader, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import {
  CalendarDays,
  CookingPot,
  DoorOpen,
  Heart,
  type LucideIcon,
  NotebookPen,
  Sailboat,
} from "lucide-react";
import { api, unwrap } from "../api/client";
import { InlineError } from "../shared/InlineError";
import classes from "./home.module.css";
import { create, useStart } from "./useStart";

const LOOKS: Record<string, { icon: LucideIcon; title: string; summary: string }> = {
  "dinner-party": {
    icon: CookingPot,
    title: "Dinner party",
    summary: "One oven, and everything ready by six.",
  },
  escort: {
    icon: DoorOpen,
    title: "Hospital escort",
    summary: "Move a family, keeping some of them apart.",
  },
  venice: {
    icon: Sailboat,
    title: "Trip to Venice",
    summary: "Two days, a budget, insulin after meals.",
  },
  wedding: {
    icon: Heart,
    title: "Wedding weekend",
    summary: "From the first arrivals to the fireworks.",
  },
  week: {
    icon: CalendarDays,
    title: "Working week",
    summary: "Writing time around meetings and the school run.",
  },
};

export function Examples() {
  const examples = useQuery({
    queryKey: ["examples"],
    queryFn: () => unwrap(api.GET("/api/examples")),
  });
  const start = useStart((example: string) => create({ example }));
  return (
    <Stack component="section" gap="sm" aria-labelledby="examples">
      <h2 id="examples" className="pp-label">
        Or try an example, with nothing to set up
      </h2>
      <InlineError error={examples.error ?? start.error} />
      <div className={classes.examples}>
        {examples.data?.map((example) => {
          const {
            name,
            title,
            summary,
            icon: Icon,
          } = { icon: NotebookPen, ...example, ...LOOKS[example.name] };
          const opening = start.isPending && start.variables === name;
          return (
            <button
              key={name}
              className={classes.example}
              aria-busy={opening}
              onClick={() => start.isPending || start.mutate(name)}
            >
              <span className={classes.exampleIcon} aria-hidden>
                {opening ? <Loader size={18} /> : <Icon size={18} />}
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
        })}
      </div>
    </Stack>
  );
}
