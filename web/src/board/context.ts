import { createContext, use } from "react";
import type { Schemas } from "../api/client";

export type Panel = "request" | "bring" | "conflict" | "questions";

/** What the map and the list share. */
export interface Board {
  show: (panel: Panel) => void;
  /** The plan whose verdicts are shown beside the rules. */
  lens: Schemas["Version"] | undefined;
  lookThrough: (planId: string) => void;
  compared: string[];
  toggleCompared: (planId: string) => void;
  /** Only rules with these words are shown. */
  search: string;
  /** The rule that the keyboard has just moved, whose button takes the focus in its new place. */
  moved: string | null;
  setMoved: (ruleId: string | null) => void;
}

export const BoardContext = createContext<Board | null>(null);

export function useBoard(): Board {
  const board = use(BoardContext);
  if (!board) throw new Error("This belongs on the board.");
  return board;
}
