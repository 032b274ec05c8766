import { useWorkspace } from "../api/workspace";
import { Awaited, ConflictCard } from "./Awaited";
import classes from "./board.module.css";
import { family, type Shown } from "./family";
import { Lane } from "./Lane";
import { PlanCard } from "./PlanCard";
import { RequestCard } from "./RequestCard";
import { useLayout } from "./useLayout";
import { useMaking } from "./useMaking";

export function ListView() {
  const { workspace } = useWorkspace();
  const marks = useLayout().plans;
  const making = useMaking();
  const last = (plan: Shown) => marks[plan.version.id]?.rank ?? workspace.plans.length + 1;
  // A list is read from the top, so the newest come first unless the user has ranked them.
  const plans = family(workspace, marks).sort(
    (a, b) => last(a) - last(b) || b.version.batch - a.version.batch,
  );
  const groupOf = (plan: Shown) => marks[plan.version.id]?.group ?? "";
  const named = [...new Set(plans.map(groupOf))].filter(Boolean);
  return (
    <div className={classes.list}>
      <div>
        <RequestCard lines={4} />
        <Lane kind="must" />
        <Lane kind="prefer" />
      </div>
      <section aria-label="Plans">
        <h2 className="pp-label">Plans</h2>
        <ConflictCard />
        {(making || (!plans.length && !workspace.conflict)) && <Awaited making={making} />}
        {/* One flat list, so that a plan keeps the focus when it changes its group. */}
        {[...named, ""].flatMap((group) => {
          const members = plans.filter((plan) => groupOf(plan) === group);
          return [
            named.length > 0 && members.length > 0 && (
              <h3 key={`group:${group}`} className={classes.group}>
                {group || "Others"}
              </h3>
            ),
            ...members.map((plan) => <PlanCard key={plan.version.id} plan={plan} />),
          ];
        })}
      </section>
    </div>
  );
}
