import { Button } from "@mantine/core";
import { Sparkles, Star } from "lucide-react";
import { useState } from "react";
import { api, ApiError, unwrap } from "../../api/client";
import { useJob } from "../../api/jobs";
import { useNaming } from "../../forward/useNaming";
import { InlineError } from "../../shared/InlineError";
import { upTo } from "../timeline/layout";
import type { Plan } from "../types";
import classes from "./verdicts.module.css";

export function Stars({ stars }: { stars: number }) {
  return (
    <span className={classes.stars} role="img" aria-label={`${stars} of 5 stars`}>
      {upTo(5).map((n) => (
        <Star key={n} size={14} fill={n < stars ? "currentColor" : "none"} aria-hidden />
      ))}
    </span>
  );
}

/** A model's stars for the preferences, or the button that asks for them. */
export function Opinion({ plan: { tally, results, version } }: { plan: Plan }) {
  const named = useNaming();
  const [whyNot, setWhyNot] = useState("");
  const judge = useJob((_: undefined, _revision, params) =>
    unwrap(
      api.POST("/api/workspaces/{workspace_id}/judge", {
        params,
        body: { plan_ids: [version.id] },
      }),
    ),
  );
  if (tally.stars !== null) {
    return (
      <p className={classes.opinion}>
        <Stars stars={tally.stars} /> A model’s opinion, not a proof
      </p>
    );
  }
  const hasTastes = results.some((result) => result.label === "open" && !result.reading);
  if (!hasTastes || tally.broken) return null;
  const unjudged = whyNot ? new ApiError({ kind: "model", message: named(whyNot) }) : null;
  return (
    <div className={`${classes.opinion} pp-no-print`}>
      <Button
        variant="default"
        size="xs"
        leftSection={<Sparkles size={14} aria-hidden />}
        loading={judge.running}
        onClick={() => judge.start(undefined, { onDone: (job) => setWhyNot(job.notes.join(" ")) })}
      >
        Ask a model about matters of taste
      </Button>
      <InlineError error={judge.running ? null : (judge.error ?? unjudged)} />
    </div>
  );
}
