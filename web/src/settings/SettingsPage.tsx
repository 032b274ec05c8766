import { Button, Stack, Text, Title } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { ArrowLeft } from "lucide-react";
import { aboutQuery } from "../api/machine";
import { Page } from "../shell/Page";
import { Appearance } from "./Appearance";
import { Models } from "./Models";

export function SettingsPage() {
  const about = useQuery(aboutQuery).data;
  return (
    <Page title="Settings" tools={<span />}>
      <Stack maw={720} mx="auto" p="md" pt="xl" pb={64} gap="lg">
        <div>
          {history.length > 1 && (
            <Button
              variant="subtle"
              size="compact-sm"
              ml={-8}
              mb="xs"
              leftSection={<ArrowLeft size={15} aria-hidden />}
              onClick={() => history.back()}
            >
              Back
            </Button>
          )}
          <Title>Settings</Title>
        </div>
        <Models />
        <Stack component="section" className="pp-card" p="lg" gap="sm" align="start">
          <Title order={2}>Appearance</Title>
          <Appearance />
        </Stack>
        {about && (
          <Text size="xs" c="dimmed" ta="center">
            planproof {about.version} ·{" "}
            {about.storm
              ? "A second checker, Storm, is installed."
              : "The second checker, Storm, is not installed."}
          </Text>
        )}
      </Stack>
    </Page>
  );
}
