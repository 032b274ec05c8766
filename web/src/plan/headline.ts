import type { Schemas } from "../api/client";
import { count } from "../shared/words";

export function headline({ broken, unknown, holds }: Schemas["Tally"]): string {
  if (broken) return `${count(broken, "Must is", "Musts are")} broken`;
  if (unknown) return `${count(unknown, "Must")} can’t be checked yet`;
  return holds > 1 ? `All ${holds} Musts hold` : holds ? "Your Must holds" : "No Musts to check";
}
