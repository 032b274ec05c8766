import { ActionIcon, Button, Group, Menu, Stack, Text, Title } from "@mantine/core";
import { Download, Ellipsis, Share2, Trash2, Users } from "lucide-react";
import { useId, useState } from "react";
import { Link } from "wouter";
import { api, type Schemas, unwrap } from "../api/client";
import { useAbout } from "../api/machine";
import { refreshKept } from "../api/reuse";
import { ConfirmDelete } from "../shared/ConfirmDelete";
import { Details } from "../shared/Details";
import { Notice } from "../shared/Notice";
import { paths } from "../shared/paths";
import { Contents, summary } from "./Contents";
import { ShareDialog } from "./ShareDialog";

export function ProfileCard({ profile }: { profile: Schemas["Profile"] }) {
  const { reference, revision, name, owner, contents, unreadable } = profile;
  const heading = useId();
  const inTeam = Boolean(useAbout()?.user);
  const [dialog, setDialog] = useState<"share" | "delete" | null>(null);
  const close = () => setDialog(null);
  const remove = () =>
    unwrap(api.DELETE("/api/profiles", { params: { query: { reference, revision } } })).finally(
      refreshKept,
    );
  const readers = profile.shared_with_team ? "the whole team" : profile.shared_with.join(", ");
  return (
    <Stack component="article" className="pp-card" p="lg" gap="xs" aria-labelledby={heading}>
      <Group justify="space-between" gap="xs" align="start">
        <div style={{ flex: "1 1 160px", minWidth: 0 }}>
          <Title id={heading} order={2}>
            {name}
          </Title>
          <Text size="sm" c="dimmed">
            {contents && summary(contents)}
          </Text>
          {(owner || readers) && (
            <Text size="sm" c="dimmed">
              <Users size={13} aria-hidden /> Shared {owner ? `by ${owner}` : `with ${readers}`}
            </Text>
          )}
        </div>
        <Group gap={4} wrap="nowrap">
          {contents && (
            <Button component={Link} href={paths.startFrom(reference)} variant="default" size="xs">
              Start from it
            </Button>
          )}
          <Menu position="bottom-end">
            <Menu.Target>
              <ActionIcon aria-label={`More for ${reference}`} size="lg">
                <Ellipsis size={18} aria-hidden />
              </ActionIcon>
            </Menu.Target>
            <Menu.Dropdown>
              <Menu.Item
                component="a"
                href={`/api/profiles/file?${new URLSearchParams({ reference })}`}
                download
                leftSection={<Download size={15} aria-hidden />}
              >
                Download as a file
              </Menu.Item>
              {!owner && inTeam && (
                <Menu.Item
                  leftSection={<Share2 size={15} aria-hidden />}
                  onClick={() => setDialog("share")}
                >
                  Share
                </Menu.Item>
              )}
              {!owner && (
                <Menu.Item
                  c="var(--pp-broken)"
                  leftSection={<Trash2 size={15} aria-hidden />}
                  onClick={() => setDialog("delete")}
                >
                  Delete
                </Menu.Item>
              )}
            </Menu.Dropdown>
          </Menu>
        </Group>
      </Group>
      {unreadable && <Notice tone="broken">{unreadable}</Notice>}
      {contents && (
        <Details summary="What is in it">
          <Contents contents={contents} />
        </Details>
      )}
      {dialog === "share" && <ShareDialog profile={profile} onClose={close} />}
      {dialog === "delete" && (
        <ConfirmDelete title="Delete this profile?" onDelete={remove} onClose={close}>
          “{name}” will go for good{readers && `, for ${readers} too`}. Workspaces keep what they
          took from it.
        </ConfirmDelete>
      )}
    </Stack>
  );
}
