import type { Schemas } from "../api/client";

/** "Plan 3", for the plan that the server calls p3. */
export function planName(id: string): string {
  return `Plan ${id.slice(1)}`;
}

export const MADE_BY: Record<Schemas["Version"]["made_by"], string> = {
  brought: "Your own plan",
  built: "Built from your rules",
  drafted: "Drafted by a model",
  repaired: "Fixed",
  revised: "Revised",
  edited: "Edited by hand",
  loosened: "With a rule loosened",
};
