import { Button, Checkbox, Group, Stack, Text, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { CircleCheck } from "lucide-react";
import { useState } from "react";
import { api, type Schemas, unwrap } from "../api/client";
import { isUnderWay, type Job } from "../api/jobs";
import { queries } from "../api/queries";
import { submitting } from "../shared/forms";
import { InlineError } from "../shared/InlineError";
import { Notice } from "../shared/Notice";
import { JobProgress } from "../shell/JobProgress";
import { type Provider, split } from "./providers";
import { useModelJob } from "./useModelJob";

const ARGUMENTS: Record<string, string> = {
  "local:": "The file’s path",
  "relay:": "The folder’s path",
};

export function ModelForm({ provider, models }: { provider: Provider; models: Schemas["Models"] }) {
  const { prefix } = provider;
  const current = split(models.current);
  const [rest, setRest] = useState(current.prefix === prefix ? current.rest : "");
  const [capable, setCapable] = useState<boolean>();
  const name = prefix + rest.trim();
  const work = useModelJob(
    models.jobs.find(
      (job) => (job.kind === "fetch_model" ? "local" : split(job.text).prefix) === prefix,
    ),
  );
  const use = useMutation({
    mutationFn: () => unwrap(api.PUT("/api/models/current", { body: { name, capable } })),
    onSuccess: (now) => queries.setQueryData(["models"], now),
  });
  const named = prefix.endsWith(":");
  const incomplete = named && !rest.trim();
  const toDownload = prefix === "local" && !provider.ready;
  const overruled = use.isSuccess && split(models.current).prefix !== prefix;
  if (prefix === "none" && current.prefix === "none") return null;
  return (
    <form onSubmit={submitting(use.mutate)}>
      <Stack gap="sm" mt="sm" ml={{ sm: 32 }}>
        {named && (
          <TextInput
            label={ARGUMENTS[prefix] ?? "The model’s name"}
            value={rest}
            onChange={(event) => setRest(event.currentTarget.value)}
          />
        )}
        {provider.capable === null && (
          <Checkbox
            label="It is strong enough to write whole plans"
            checked={capable ?? false}
            onChange={(event) => setCapable(event.currentTarget.checked)}
          />
        )}
        {named && provider.ready && provider.state && (
          <Text size="xs" c="dimmed">
            Found {provider.state}.
          </Text>
        )}
        {named && !provider.ready && (
          <Notice tone="unknown">
            {provider.state} Set it as an environment variable, then start planproof again. Keys are
            never stored.
          </Notice>
        )}
        <Group gap="xs">
          {toDownload ? (
            <Button
              size="xs"
              disabled={work.busy}
              onClick={() => work.start(() => unwrap(api.POST("/api/models/fetch")))}
            >
              Download it
            </Button>
          ) : (
            <Button size="xs" type="submit" disabled={incomplete} loading={use.isPending}>
              {prefix === "none" ? "Use no model" : "Use this model"}
            </Button>
          )}
          {prefix !== "none" && !toDownload && (
            <Button
              size="xs"
              variant="default"
              disabled={incomplete || work.busy}
              onClick={() =>
                work.start(() => unwrap(api.POST("/api/models/test", { body: { name } })))
              }
            >
              Test it
            </Button>
          )}
        </Group>
        <div aria-live="polite" hidden={!work.job}>
          {work.job && <Outcome job={work.job} />}
        </div>
        {overruled && (
          <Notice tone="unknown" role="status">
            Your choice is saved, but “{models.current}” is still in use: {models.why}
          </Notice>
        )}
        <InlineError error={use.error ?? work.error} />
      </Stack>
    </form>
  );
}

function Outcome({ job }: { job: Job }) {
  if (isUnderWay(job)) return <JobProgress job={job} />;
  if (job.error) return <InlineError error={new Error(job.error.message)} />;
  if (job.state === "cancelled") return <Notice>Cancelled.</Notice>;
  if (job.trial && !job.trial.right) {
    return <Notice tone="unknown">It replied, but got an easy question wrong. Try another.</Notice>;
  }
  return (
    <Notice tone="holds" icon={CircleCheck}>
      {job.trial
        ? `It works, and answered in ${job.trial.seconds.toFixed(1)} seconds.`
        : "Downloaded."}
    </Notice>
  );
}
