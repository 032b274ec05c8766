import { Button, Checkbox, Group, Modal, Stack, Text, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { X } from "lucide-react";
import { useState } from "react";
import { api, type Schemas, unwrap } from "../api/client";
import { refreshKept } from "../api/reuse";
import { submitting } from "../shared/forms";
import { IconButton } from "../shared/IconButton";
import { InlineError } from "../shared/InlineError";
import { Row, Rows } from "../shared/Rows";

interface Props {
  profile: Schemas["Profile"];
  onClose: () => void;
}

export function ShareDialog({ profile: { reference, name, ...profile }, onClose }: Props) {
  const [typed, setTyped] = useState("");
  const share = useMutation({
    mutationFn: (change: { user?: string; shared: boolean }) =>
      unwrap(api.PUT("/api/profiles/sharing", { body: { reference, ...change } })),
    onSuccess: refreshKept,
  });
  const add = () =>
    typed.trim() && share.mutate({ user: typed, shared: true }, { onSuccess: () => setTyped("") });
  return (
    <Modal opened onClose={onClose} title={`Share “${name}”`}>
      <Stack gap="sm">
        <Text size="sm" c="dimmed">
          They can read it and plan with it, but not change it. What they have taken from it stays
          theirs if you stop sharing.
        </Text>
        <Checkbox
          label="With the whole team"
          checked={profile.shared_with_team}
          onChange={(event) => share.mutate({ shared: event.currentTarget.checked })}
        />
        <form onSubmit={submitting(add)}>
          <Group gap="xs" align="end" wrap="nowrap">
            <TextInput
              label="With one person"
              placeholder="Their user name"
              flex={1}
              data-autofocus
              value={typed}
              onChange={(event) => setTyped(event.currentTarget.value)}
            />
            <Button type="submit">Share</Button>
          </Group>
        </form>
        <InlineError error={share.error} />
        <Rows title="Shared with">
          {profile.shared_with.map((user) => (
            <Row
              key={user}
              end={
                <IconButton
                  icon={X}
                  label={`Stop sharing with ${user}`}
                  onClick={() => share.mutate({ user, shared: false })}
                />
              }
            >
              {user}
            </Row>
          ))}
        </Rows>
      </Stack>
    </Modal>
  );
}
