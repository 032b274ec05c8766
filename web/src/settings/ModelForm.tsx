import { Button, Checkbox, Group, Stack, Text, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api, type Schemas, unwrap } from "../api/client";
import { queries } from "../api/queries";
import { submitting } from "../shared/forms";
import { InlineError } from "../shared/InlineError";
import { Notice } from "../shared/Notice";
import { ModelJob } from "./ModelJob";
import { type Provider, split } from "./providers";
import { useModelJob } from "./useModelJob";

export function ModelForm({ provider, models }: { provider: Provider; models: Schemas["Models"] }) {
  const { prefix } = provider;
  const current = split(models.current);
  const [rest, setRest] = useState(current.prefix === prefix ? current.rest : "");
  const [capable, setCapable] = useState<boolean>();
  const name = prefix + rest.trim();
  const work = useModelJob(models.jobs.find((job) => split(job.text).prefix === prefix));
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
            label={prefix === "local:" ? "The file’s path" : "The model’s name"}
            value={rest}
            onChange={(event) => setRest(event.currentTarget.value)}
          />
        )}
        {provider.capable === null && (
          <Checkbox
            label="It is strong enough to write whole plans"
            checked={capable ?? (name === models.current && models.capable)}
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
        <ModelJob job={work.job} />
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
