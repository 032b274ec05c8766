import type { Placed } from "../time";
import type { Plan, Step, StepEdit } from "../types";

export interface Lane {
  /** Empty for the steps that name nobody, or no place. */
  name: string;
  text: string;
  steps: Placed[];
  holds(step: Step): boolean;
  indent?: number;
}

export interface Lanes {
  lanes: Lane[];
  /** True where each row is one step. */
  gantt: boolean;
  /** The edit that hands a step from one row to another, where that means something. */
  handOver?(step: Step, from: string, to: string): StepEdit;
}

/** `names` comes first, so that a row stays when its last step is dragged out of it. */
function grouped(steps: Placed[], names: string[], of: (step: Step) => string[], none: string) {
  const all = [...new Set([...names, ...steps.flatMap(of)])];
  const lanes = [...all, ""].map((name) => {
    const holds = (step: Step) => (name ? of(step).includes(name) : of(step).length === 0);
    return { name, text: name || none, holds, steps: steps.filter(holds) };
  });
  return lanes.filter((lane) => lane.name || lane.steps.length);
}

export function byPerson(steps: Placed[], plan: Plan): Lanes {
  return {
    lanes: grouped(steps, plan.people, (step) => step.who, "Nobody named"),
    gantt: false,
    handOver(step, from, to) {
      const who = from ? step.who.map((name) => (name === from ? to : name)) : [to];
      return { who: [...new Set(who)].filter(Boolean).join(", ") };
    },
  };
}

export function byPlace(steps: Placed[], plan: Plan): Lanes {
  return {
    lanes: grouped(steps, plan.places, (step) => (step.where ? [step.where] : []), "No place"),
    gantt: false,
    handOver: (_step, _from, to) => ({ where: to }),
  };
}

export function byResource(steps: Placed[], plan: Plan): Lanes {
  const lanes = grouped(steps, plan.resources, (step) => Object.keys(step.uses), "Uses nothing");
  return { lanes, gantt: false };
}

export function byStep(steps: Placed[]): Lanes {
  const parents = new Map(steps.map((step) => [step.id, step.parent]));
  const depth = (id: string | null | undefined, most = 3): number =>
    id && most ? 1 + depth(parents.get(id), most - 1) : 0;
  const lanes = steps.map((step) => ({
    name: step.id,
    text: step.title,
    steps: [step],
    holds: (other: Step) => other.id === step.id,
    indent: depth(step.parent),
  }));
  return { lanes, gantt: true };
}
