import { Text } from "@mantine/core";
import type { ReactNode } from "react";
import classes from "./shared.module.css";

/** A list with a line between its rows. Nothing if it has none. */
export function Rows({ title, children }: { title?: string; children: ReactNode[] }) {
  if (!children.length) return null;
  return (
    <div>
      {title && <h3 className="pp-label">{title}</h3>}
      <ul className={classes.rows}>{children}</ul>
    </div>
  );
}

interface Props {
  children: ReactNode;
  /** In small print under the words. */
  detail?: string | null;
  end?: ReactNode;
}

export function Row({ children, detail, end }: Props) {
  return (
    <li>
      <div>
        <div className="pp-words">{children}</div>
        {detail && (
          <Text size="xs" c="dimmed">
            {detail}
          </Text>
        )}
      </div>
      {end}
    </li>
  );
}
