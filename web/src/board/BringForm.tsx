import { Stack } from "@mantine/core";
import { useState } from "react";
import { useLocation } from "wouter";
import { api, unwrap } from "../api/client";
import { useChange, useWorkspace } from "../api/workspace";
import { DialogButtons } from "../shared/DialogButtons";
import { submitting } from "../shared/forms";
import { InlineError } from "../shared/InlineError";
import { paths } from "../shared/paths";
import { PlanSource } from "../shared/PlanSource";
import { isBlank, type Source, upload } from "../shared/uploads";

export function BringForm({ onClose }: { onClose: () => void }) {
  const { id } = useWorkspace();
  const [, navigate] = useLocation();
  const [source, setSource] = useState<Source>("");
  const bring = useChange(async (plan: Source, _, params) => {
    const body = { plan: await upload(plan, "Your plan") };
    return unwrap(api.POST("/api/workspaces/{workspace_id}/plans", { params, body }));
  });
  const submit = () =>
    bring.mutate(source, {
      onSuccess: ({ plan }) => plan && navigate(paths.plan(id, plan.version.id)),
    });
  return (
    <form onSubmit={submitting(submit)}>
      <Stack gap="sm">
        <PlanSource value={source} onChange={setSource} />
        <InlineError error={bring.error} />
        <DialogButtons onCancel={onClose} disabled={isBlank(source)} loading={bring.isPending}>
          Check it
        </DialogButtons>
      </Stack>
    </form>
  );
}
