import { Button, Group, Text } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { Upload } from "lucide-react";
import { api, fieldOf, unwrap } from "../api/client";
import { profilesQuery, refreshKept } from "../api/reuse";
import { ChooseFile } from "../shared/ChooseFile";
import { InlineError } from "../shared/InlineError";
import { Notice } from "../shared/Notice";
import { fileUpload } from "../shared/uploads";
import { count } from "../shared/words";
import { SidePage } from "../shell/SidePage";
import { ProfileCard } from "./ProfileCard";

const ABOUT =
  "A profile holds what stays the same from one plan to the next: people, rules and what your words mean. With one, a new plan takes a sentence.";

export function ProfilesPage() {
  const list = useQuery(profilesQuery);
  const upload = useMutation({
    mutationFn: async ({ file, replace }: { file: File; replace: boolean }) =>
      unwrap(api.POST("/api/profiles", { body: { file: await fileUpload(file), replace } })),
    onSuccess: refreshKept,
  });
  const taken = fieldOf(upload.error) === "replace" && upload.variables?.file;
  return (
    <SidePage title="Profiles" about={ABOUT}>
      <Group justify="space-between" mb={-8}>
        <span className="pp-label">{list.data && count(list.data.length, "profile")}</span>
        <ChooseFile
          icon={Upload}
          loading={upload.isPending}
          onChoose={(file) => upload.mutate({ file, replace: false })}
        >
          Upload a profile
        </ChooseFile>
      </Group>
      {taken ? (
        <Notice tone="unknown" role="alert">
          {upload.error?.message} The name is on the file’s second line.
          <Group gap="xs" mt="xs">
            <Button size="xs" onClick={() => upload.mutate({ file: taken, replace: true })}>
              Replace it
            </Button>
            <Button size="xs" variant="default" onClick={upload.reset}>
              Keep the old one
            </Button>
          </Group>
        </Notice>
      ) : (
        <InlineError error={list.error ?? upload.error} />
      )}
      {upload.data && <Notice role="status">Saved “{upload.data.name}”.</Notice>}
      {list.data?.length === 0 && (
        <Text className="pp-card" p="lg" size="sm" c="dimmed">
          To make one, open a workspace whose rules you want to keep, and choose Reuse, then “Save
          as a profile”.
        </Text>
      )}
      {list.data?.map((profile) => (
        <ProfileCard key={profile.reference} profile={profile} />
      ))}
    </SidePage>
  );
}
