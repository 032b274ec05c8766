import { Button, Group, Text } from "@mantine/core";
import { CalendarDays, Pencil, Table2 } from "lucide-react";
import { useWorkspace } from "../api/workspace";
import { Tag } from "../shared/Tag";
import { count } from "../shared/words";
import classes from "./board.module.css";
import { useBoard } from "./context";

export function RequestCard({ lines }: { lines: number }) {
  const { request, tasks, standing, busy, unused, guesses } = useWorkspace().workspace;
  const { show } = useBoard();
  const [opening, ...rest] = request.trim().split("\n");
  const details = rest.join("\n").trim();
  return (
    <section className={`pp-card ${classes.request}`} aria-label="Your request">
      <Group justify="space-between" gap={0} mr={-6}>
        <h2 className="pp-label">Your request</h2>
        <Button
          variant="subtle"
          size="compact-xs"
          h={24}
          aria-label="Edit the request"
          leftSection={<Pencil size={12} aria-hidden />}
          onClick={() => show("request")}
        >
          Edit
        </Button>
      </Group>
      {opening ? (
        <Text
          className="pp-words"
          size={opening.length > 90 ? "md" : "lg"}
          lh={1.35}
          fw={500}
          lineClamp={lines}
        >
          {opening}
        </Text>
      ) : (
        <Text size="sm" c="dimmed">
          {tasks
            ? "Place the tasks in the table."
            : standing.length
              ? "No days given yet."
              : "None yet. To have plans made, say what for."}
        </Text>
      )}
      {details && (
        <Text size="xs" c="dimmed" lh={1.55} lineClamp={lines} className={classes.details}>
          {details}
        </Text>
      )}
      {standing.length > 0 && (
        <div>
          <h3 className="pp-label">From your profiles</h3>
          <Text size="xs" c="dimmed" lh={1.55} lineClamp={lines} className={classes.details}>
            {standing.join("\n")}
          </Text>
        </div>
      )}
      {tasks && <Tag icon={Table2}>{tasks}</Tag>}
      {busy.map(({ name, who }) => (
        <Tag key={`${name} ${who}`} icon={CalendarDays}>
          {name}
        </Tag>
      ))}
      <Remarks
        title={`${count(unused.length, "part")} not used`}
        items={unused.map((words) => `“${words}”`)}
      />
      <Remarks title={count(guesses.length, "guess", "guesses")} items={guesses} />
    </section>
  );
}

function Remarks({ title, items }: { title: string; items: string[] }) {
  if (!items.length) return null;
  return (
    <details className={classes.remarks}>
      <summary>{title}</summary>
      <ul>
        {items.map((item, place) => (
          <li key={place}>{item}</li>
        ))}
      </ul>
    </details>
  );
}
