import { Stack, Text, Title } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { aboutQuery } from "../api/machine";
import { SidePage } from "../shell/SidePage";
import { Appearance } from "./Appearance";
import { Models } from "./Models";

export function SettingsPage() {
  const about = useQuery(aboutQuery).data;
  return (
    <SidePage title="Settings">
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
    </SidePage>
  );
}
