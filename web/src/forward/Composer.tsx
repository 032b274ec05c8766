import { Button, SegmentedControl, TextInput, VisuallyHidden } from "@mantine/core";
import { useRef, useState } from "react";
import { api, unwrap } from "../api/client";
import { type Job, useJob, useJobs } from "../api/jobs";
import { useWorkspace } from "../api/workspace";
import type { Plan } from "../plan/types";
import { lineage } from "../plan/lineage";
import { usePlanPath } from "../plan/usePlan";
import { submitting } from "../shared/forms";
import { InlineError } from "../shared/InlineError";
import classes from "./forward.module.css";
import { type Mode, Ideas } from "./Ideas";
import { Outcome } from "./Outcome";

const MODES: Record<Mode, { label: string; prompt: string; action: string }> = {
  revise: { label: "Change", prompt: "Say what to change", action: "Revise" },
  ask: { label: "Ask", prompt: "Ask why, when or who", action: "Ask" },
  what_if: { label: "What if", prompt: "Try something without keeping it", action: "Try it" },
};

/** Feedback, questions and what-ifs about a plan, in the user's own words. */
export function Composer({ plan }: { plan: Plan }) {
  const planId = plan.version.id;
  const path = usePlanPath(planId);
  const [mode, setMode] = useState<Mode>("revise");
  const [texts, setTexts] = useState({ revise: "", ask: "", what_if: "" });
  const [dismissed, dismiss] = useState<string>();
  const input = useRef<HTMLInputElement>(null);
  const type = (text: string) => setTexts((now) => ({ ...now, [mode]: text }));

  // An answer outlasts edits by hand: if it went, the timeline under it would jump.
  const { workspace } = useWorkspace();
  const line = lineage(workspace, planId);
  const byHand = new Set(
    workspace.plans.filter((own) => own.made_by === "edited").map(({ id }) => id),
  );
  const recent = line.slice(0, line.findIndex((id) => !byHand.has(id)) + 1);
  // Read from the list of jobs, so that it is still there after a reload.
  const last = useJobs().findLast(
    (job) =>
      job.kind in MODES &&
      job.state === "done" &&
      recent.includes(job.plan_ids[0] ?? job.plan_id ?? ""),
  );
  const job = useJob((text: string, revision) => {
    if (mode === "revise") {
      const params = { path, query: { revision } };
      return unwrap(
        api.POST("/api/workspaces/{workspace_id}/plans/{plan_id}/revise", {
          params,
          body: { text },
        }),
      );
    }
    const body = { text, plan_id: planId, about: last?.reply?.about };
    const verb = mode === "ask" ? "ask" : "what-if";
    return unwrap(api.POST(`/api/workspaces/{workspace_id}/${verb}`, { params: { path }, body }));
  });

  function submit() {
    const text = texts[mode];
    if (job.running) return;
    // Words that came to nothing stay, to be reworded.
    const served = (done: Job) =>
      done.plan_ids[0] || done.reply?.understood || done.what_if?.understood;
    job.start(text, {
      onDone: (done) =>
        served(done) && setTexts((now) => (now[mode] === text ? { ...now, [mode]: "" } : now)),
    });
  }

  const { prompt, action } = MODES[mode];
  return (
    <section className={`pp-card ${classes.composer}`} aria-label="In your own words">
      <VisuallyHidden component="h2">In your own words</VisuallyHidden>
      <form onSubmit={submitting(submit)}>
        <SegmentedControl
          aria-label="What to do"
          data={Object.entries(MODES).map(([value, { label }]) => ({ value, label }))}
          value={mode}
          onChange={(value) => {
            setMode(value as Mode);
            if (job.error) job.reset();
          }}
        />
        <TextInput
          ref={input}
          aria-label={prompt}
          placeholder={prompt}
          autoComplete="off"
          required
          maxLength={2000}
          value={texts[mode]}
          onChange={({ target }) => type(target.value)}
        />
        <Button type="submit" variant={texts[mode] ? "filled" : "default"} loading={job.running}>
          {action}
        </Button>
      </form>
      <Ideas
        {...{ plan, mode }}
        onChoose={(idea) => {
          type(idea);
          input.current?.focus();
        }}
      />
      <InlineError error={job.error} />
      <div aria-live="polite">
        {last && last.id !== dismissed && !job.error && !job.running && (
          <Outcome key={last.id} job={last} onClose={() => dismiss(last.id)} />
        )}
      </div>
    </section>
  );
}
