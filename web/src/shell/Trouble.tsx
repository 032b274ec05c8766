import { Button, Group, Stack, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { paths } from "../shared/paths";
import { Page } from "./Page";

interface Props {
  title: string;
  children: ReactNode;
  onRetry?: () => void;
}

export function TroublePage({ title, children, onRetry }: Props) {
  return (
    <Page title={title}>
      <Stack maw={460} mx="auto" px="md" pt="18vh" ta="center" role="alert">
        <Title>{title}</Title>
        <Text c="dimmed">{children}</Text>
        <Group justify="center">
          {onRetry && <Button onClick={onRetry}>Try again</Button>}
          <Button component="a" href={paths.home} variant="default">
            Back to the start
          </Button>
        </Group>
      </Stack>
    </Page>
  );
}
