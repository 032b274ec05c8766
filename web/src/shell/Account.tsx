import { Button, Menu, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { LogOut, UserRound } from "lucide-react";
import { api, unwrap } from "../api/client";
import { useAbout } from "../api/machine";
import { InlineError } from "../shared/InlineError";
import { paths } from "../shared/paths";

/** Who is signed in, on a board that needs a token. */
export function Account() {
  const user = useAbout()?.user;
  const signOut = useMutation({
    mutationFn: () => unwrap(api.DELETE("/api/session")),
    // A new page, so that nothing of this user's stays in memory for the next.
    onSuccess: () => window.location.assign(paths.home),
  });
  if (!user) return null;
  const name = user === "local" ? "the operator" : user;
  return (
    <Menu position="bottom-end" closeOnItemClick={false}>
      <Menu.Target>
        <Button
          variant="subtle"
          color="gray"
          px={8}
          flex="none"
          aria-label={`Signed in as ${name}`}
        >
          <UserRound size={18} aria-hidden />
          <Text span inherit truncate visibleFrom="sm" maw={140} ml={6}>
            {user === "local" ? "Operator" : user}
          </Text>
        </Button>
      </Menu.Target>
      <Menu.Dropdown maw={280}>
        <Menu.Label>Signed in as {name}</Menu.Label>
        <Menu.Item leftSection={<LogOut size={15} aria-hidden />} onClick={() => signOut.mutate()}>
          Sign out
        </Menu.Item>
        <InlineError error={signOut.error} />
      </Menu.Dropdown>
    </Menu>
  );
}
