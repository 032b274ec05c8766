import type { ReactNode } from "react";
import classes from "./shared.module.css";

export function Details({ summary, children }: { summary: string; children: ReactNode }) {
  return (
    <details className={classes.details}>
      <summary>{summary}</summary>
      {children}
    </details>
  );
}
