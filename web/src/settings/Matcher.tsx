import { Button, Group, Stack, Text, Title } from "@mantine/core";
import { Check } from "lucide-react";
import { api, type Schemas, unwrap } from "../api/client";
import { InlineError } from "../shared/InlineError";
import { Tag } from "../shared/Tag";
import { ModelJob } from "./ModelJob";
import { useModelJob } from "./useModelJob";

export function Matcher({ models }: { models: Schemas["Models"] }) {
  const work = useModelJob(models.jobs.find((job) => job.text === "matcher"));
  const download = () =>
    unwrap(api.POST("/api/models/fetch", { params: { query: { only_matcher: true } } }));
  return (
    <Stack component="section" className="pp-card" p="lg" gap="sm">
      <Group justify="space-between">
        <Title order={2}>Fewer questions</Title>
        {models.matcher_fetched && (
          <Tag tone="must" icon={Check}>
            Downloaded
          </Tag>
        )}
      </Group>
      <Text size="sm" c="dimmed">
        A small model on this computer works out which steps a rule’s words mean, so that you are
        asked less often. It is switched off if you press “Use no model”.
      </Text>
      {!models.matcher_fetched && (
        <Button
          size="xs"
          variant="default"
          mr="auto"
          disabled={work.busy}
          onClick={() => work.start(download)}
        >
          Download it (1 GB)
        </Button>
      )}
      <ModelJob job={work.job} />
      <InlineError error={work.error} />
    </Stack>
  );
}
