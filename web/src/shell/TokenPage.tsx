import { Button, PasswordInput, Stack, Text, Title } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api, unwrap } from "../api/client";
import { queries } from "../api/queries";
import { submitting } from "../shared/forms";
import { InlineError } from "../shared/InlineError";
import { Page } from "./Page";

export function TokenPage() {
  const [token, setToken] = useState("");
  const enter = useMutation({
    mutationFn: () => unwrap(api.POST("/api/session", { body: { token: token.trim() } })),
    onSuccess: () => queries.resetQueries(),
  });
  return (
    <Page title="Sign in" tools={<span />} signedOut>
      <form onSubmit={submitting(enter.mutate)}>
        <Stack maw={400} mx="auto" px="md" pt="18vh">
          <Title>Sign in</Title>
          <Text c="dimmed">
            This board is private. Paste your token, or ask whoever runs planproof for one.
          </Text>
          <PasswordInput
            label="Token"
            autoFocus
            value={token}
            onChange={(event) => setToken(event.currentTarget.value)}
          />
          <InlineError error={enter.error} />
          <Button type="submit" loading={enter.isPending}>
            Open the board
          </Button>
        </Stack>
      </form>
    </Page>
  );
}
