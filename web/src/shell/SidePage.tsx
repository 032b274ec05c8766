import { Button, Stack, Text, Title } from "@mantine/core";
import { ArrowLeft } from "lucide-react";
import type { ReactNode } from "react";
import { Page } from "./Page";

interface Props {
  title: string;
  about?: string;
  children: ReactNode;
}

/** A page of one column, outside any workspace. */
export function SidePage({ title, about, children }: Props) {
  return (
    <Page title={title}>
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
          <Title>{title}</Title>
          {about && (
            <Text c="dimmed" mt={6}>
              {about}
            </Text>
          )}
        </div>
        {children}
      </Stack>
    </Page>
  );
}
