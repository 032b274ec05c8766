import type { Schemas } from "../api/client";
import type { Workspace } from "../api/workspace";
import type { Layout } from "./useLayout";

type Version = Schemas["Version"];

/** A plan as the board shows it. */
export interface Shown {
  version: Version;
  /** The nearest plan on the board that it was made from. */
  parent: string | null;
  /** How many edits by hand it stands for. */
  edits: number;
}

/** The plan to go on with: the picked one, or else the best of the latest. */
export function leadPlan({ plans, picked, candidates }: Workspace): Version | undefined {
  const id = picked ?? candidates[0];
  return plans.find((plan) => plan.id === id);
}

/** The plans to show: the user's ranking first, then by when they were made, the best first. */
export function family(workspace: Workspace, marks: Layout["plans"]): Shown[] {
  const { plans, picked, candidates } = workspace;
  const byId = new Map(plans.map((plan) => [plan.id, plan]));

  const isShown = ({ id, made_by, offered }: Version) => {
    // Until it is taken, a way out of a conflict is only a preview.
    if (made_by === "loosened") return offered;
    const mark = marks[id];
    const kept = id === picked || mark?.star || mark?.note || mark?.group || mark?.rank;
    if (made_by !== "edited" || kept) return true;
    // Each edit is a version, and a run of them would crowd out all else.
    const children = plans.filter((plan) => plan.parent === id);
    return children.length !== 1 || children[0]?.made_by !== "edited";
  };

  const shown = plans.filter(isShown).map((version) => {
    let edits = version.made_by === "edited" ? 1 : 0;
    let parent = byId.get(version.parent ?? "");
    while (parent && !isShown(parent)) {
      if (edits) edits += 1;
      parent = byId.get(parent.parent ?? "");
    }
    return { version, parent: parent?.id ?? null, edits };
  });

  const rank = ({ version }: Shown) => marks[version.id]?.rank ?? plans.length + 1;
  const merit = ({ version }: Shown) =>
    candidates.includes(version.id) ? candidates.indexOf(version.id) : candidates.length;
  return shown.sort(
    (a, b) => rank(a) - rank(b) || a.version.batch - b.version.batch || merit(a) - merit(b),
  );
}
