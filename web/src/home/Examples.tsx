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

const ICONS: Record<string, LucideIcon> = {
  "dinner-party": CookingPot,
  escort: DoorOpen,
  venice: Sailboat,
  wedding: Heart,
  week: CalendarDays,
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
        {examples.data?.map(({ name, title, summary }) => {
          const Icon = ICONS[name] ?? NotebookPen;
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
