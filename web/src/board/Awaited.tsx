import { Button, Loader, Text } from "@mantine/core";
import { CalendarCheck, Split } from "lucide-react";
import { useWorkspace } from "../api/workspace";
import { count } from "../shared/words";
import classes from "./board.module.css";
import { useBoard } from "./context";

/** Holds the place of plans that have yet to be made. */
export function Awaited({ making }: { making: boolean }) {
  return (
    <div className={classes.awaited}>
      {making ? <Loader size={22} aria-hidden /> : <CalendarCheck size={22} aria-hidden />}
      <Text size="sm">
        {making
          ? "Working on it…"
          : "Your plans will appear here, each checked against every rule."}
      </Text>
    </div>
  );
}

export function ConflictCard() {
  const { conflict } = useWorkspace().workspace;
  const { show } = useBoard();
  if (!conflict) return null;
  return (
    <section className={`pp-card ${classes.conflict}`} aria-label="Conflict">
      <h3>
        <Split size={16} aria-hidden /> No plan can do it all
      </h3>
      <ul className="pp-words">
        {conflict.rules.map(({ text }, place) => (
          <li key={place}>{text}</li>
        ))}
      </ul>
      <Text size="xs" c="dimmed" lineClamp={6}>
        {conflict.explanation}
      </Text>
      <Button variant="default" size="xs" onClick={() => show("conflict")}>
        {conflict.ways_out.length ? count(conflict.ways_out.length, "way out", "ways out") : "Why?"}
      </Button>
    </section>
  );
}
