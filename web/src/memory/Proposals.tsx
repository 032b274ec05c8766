import { Autocomplete, Button, Group, Stack, Text } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { Check } from "lucide-react";
import { useRef, useState } from "react";
import { api, type Schemas, unwrap } from "../api/client";
import { tell } from "../api/notes";
import { profilesQuery, proposalsQuery, refreshKept } from "../api/reuse";
import { sendChange, useWorkspace } from "../api/workspace";
import { submitting } from "../shared/forms";
import { InlineError } from "../shared/InlineError";
import { Notice } from "../shared/Notice";
import { StrengthTag } from "../shared/StrengthTag";
import { Tag } from "../shared/Tag";

type Proposal = Schemas["Proposal"];
type Accept = (proposal_id: string) => Promise<void>;

/** Inside a workspace, which a proposal can go into as well. */
export function ProposalsHere() {
  const { id } = useWorkspace();
  const accept: Accept = async (proposal_id) => {
    const { notes } = await sendChange(
      id,
      (_, __, { path, query }) => {
        const params = { path: { ...path, proposal_id }, query };
        return unwrap(
          api.POST("/api/workspaces/{workspace_id}/proposals/{proposal_id}/accept", { params }),
        );
      },
      null,
    );
    tell(id, notes);
  };
  return <Proposals intoWorkspace={accept} />;
}

export function Proposals({ intoWorkspace }: { intoWorkspace?: Accept }) {
  const list = useQuery(proposalsQuery);
  const region = useRef<HTMLDivElement>(null);
  const [done, setDone] = useState("");
  const answered = (what: string) => {
    setDone(what);
    // The button that was pressed goes with its card.
    region.current?.focus();
    return refreshKept();
  };
  return (
    <Stack ref={region} tabIndex={-1} gap="sm" style={{ outline: "none" }}>
      <InlineError error={list.error} />
      {done && (
        <Notice tone="must" icon={Check} role="status">
          {done}
        </Notice>
      )}
      {list.data?.map((one) => (
        <Card key={one.id} proposal={one} intoWorkspace={intoWorkspace} onAnswered={answered} />
      ))}
    </Stack>
  );
}

interface Props {
  proposal: Proposal;
  intoWorkspace?: Accept;
  onAnswered: (what: string) => Promise<void>;
}

function Card({ proposal, intoWorkspace, onAnswered }: Props) {
  const { id, question, evidence, change, strength } = proposal;
  const params = { path: { proposal_id: id } };
  const [choosing, setChoosing] = useState(false);
  const answer = useMutation({
    mutationFn: async (how: "here" | "no" | { name: string }) => {
      if (how === "here") {
        await intoWorkspace?.(id);
        return `Added to this workspace: ${change}`;
      }
      if (how === "no") {
        await unwrap(api.POST("/api/proposals/{proposal_id}/decline", { params }));
        return "Declined. You will not be asked about it again.";
      }
      const saved = await unwrap(
        api.POST("/api/proposals/{proposal_id}/accept", { params, body: how }),
      );
      return `Added to the profile “${saved.name}”: ${change}`;
    },
    onSuccess: onAnswered,
  });
  const give = (how: Parameters<typeof answer.mutate>[0]) => answer.isPending || answer.mutate(how);
  return (
    <Stack component="article" aria-label={question} className="pp-card" p="md" gap="xs">
      <Text className="pp-words" fw={600} size="lg" lh={1.3}>
        {question}
      </Text>
      <Text component="ul" size="sm" c="dimmed" pl={18}>
        {evidence.map((line, place) => (
          <li key={place}>{line}</li>
        ))}
      </Text>
      <Group gap="xs">
        {strength ? <StrengthTag strength={strength} /> : <Tag>Glossary</Tag>}
        <span className="pp-words">{change}</span>
      </Group>
      <Group gap="xs">
        {intoWorkspace && (
          <Button
            size="xs"
            loading={answer.isPending && answer.variables === "here"}
            onClick={() => give("here")}
          >
            Add to this workspace
          </Button>
        )}
        <Button
          size="xs"
          variant="default"
          aria-expanded={choosing}
          onClick={() => setChoosing(!choosing)}
        >
          Add to a profile…
        </Button>
        <Button size="xs" variant="subtle" onClick={() => give("no")}>
          No thanks
        </Button>
      </Group>
      {choosing && <WhichProfile onChoose={(name) => give({ name })} />}
      <InlineError error={answer.error} />
    </Stack>
  );
}

function WhichProfile({ onChoose }: { onChoose: (name: string) => void }) {
  const own = useQuery(profilesQuery).data?.filter((profile) => !profile.owner) ?? [];
  const [name, setName] = useState("");
  return (
    <form onSubmit={submitting(() => onChoose(name))}>
      <Group gap="xs" align="end" wrap="nowrap">
        <Autocomplete
          label="Which profile?"
          description="A new name makes a new one."
          flex={1}
          data={own.map((profile) => profile.name)}
          value={name}
          onChange={setName}
        />
        <Button type="submit">Add</Button>
      </Group>
    </form>
  );
}
