import { Button, Menu, Modal, Stack, Text, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Braces, CalendarDays, ChevronDown, Download, FileCheck } from "lucide-react";
import { FileText, type LucideIcon, Printer, Sheet, Table } from "lucide-react";
import { useState } from "react";
import { api, type Schemas, unwrap } from "../api/client";
import { useWorkspace, useWorkspaceQuery } from "../api/workspace";
import { usePlanPath } from "../plan/usePlan";
import { DialogButtons } from "../shared/DialogButtons";
import { submitting } from "../shared/forms";
import { InlineError } from "../shared/InlineError";
import { Notice } from "../shared/Notice";

type Format = Schemas["Download"]["format"];

const FORMATS: Record<Format, [LucideIcon, string]> = {
  ics: [CalendarDays, "Calendar"],
  xlsx: [Sheet, "Excel workbook"],
  html: [FileCheck, "Report with verdicts"],
  md: [FileText, "Text"],
  csv: [Table, "Plain table"],
  json: [Braces, "For other programs"],
};

function offer(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function ExportMenu({ planId }: { planId: string }) {
  const { workspace } = useWorkspace();
  const path = usePlanPath(planId);
  const [isOpen, setOpen] = useState(false);
  // The format that there is something to ask or tell about before it is saved.
  const [held, hold] = useState<Format | null>(null);
  const [start, setStart] = useState(workspace.today);
  const formats = useWorkspaceQuery(
    ["downloads", planId],
    (signal) =>
      unwrap(
        api.GET("/api/workspaces/{workspace_id}/plans/{plan_id}/downloads", {
          params: { path },
          signal,
        }),
      ),
    { enabled: isOpen || held !== null },
  );
  const about = (format: Format | null) => formats.data?.find((own) => own.format === format);

  // Fetched, not linked, so that a refusal can be shown here.
  const save = useMutation({
    async mutationFn(format: Format) {
      const query = { format, start: about(format)?.needs_start ? start : undefined };
      const blob = await unwrap(
        api.GET("/api/workspaces/{workspace_id}/plans/{plan_id}/download", {
          params: { path, query },
          parseAs: "blob",
        }),
      );
      offer(blob, `${workspace.name}.${format}`);
    },
    onSuccess: () => hold(null),
    onError: (_error, format) => hold(format),
  });

  function choose(format: Format) {
    const own = about(format);
    save.reset();
    if (own && !own.needs_start && own.left_out.length === 0) save.mutate(format);
    else hold(format);
  }

  const leftOut = about(held)?.left_out ?? [];
  return (
    <>
      <Menu position="bottom-end" opened={isOpen} onChange={setOpen} width={260}>
        <Menu.Target>
          <Button
            variant="default"
            leftSection={<Download size={16} aria-hidden />}
            rightSection={<ChevronDown size={14} aria-hidden />}
            loading={save.isPending && !held}
          >
            Export
          </Button>
        </Menu.Target>
        <Menu.Dropdown className="pp-no-print">
          {Object.entries(FORMATS).map(([format, [Icon, label]]) => (
            <Menu.Item
              key={format}
              leftSection={<Icon size={16} aria-hidden />}
              rightSection={
                <Text span size="xs" c="dimmed">
                  .{format}
                </Text>
              }
              disabled={!formats.error && (formats.isPlaceholderData || !about(format as Format))}
              onClick={() => choose(format as Format)}
            >
              {label}
            </Menu.Item>
          ))}
          <Menu.Divider />
          <Menu.Item
            leftSection={<Printer size={16} aria-hidden />}
            onClick={() => setTimeout(print)}
          >
            Print
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {held && (
        <Modal opened onClose={() => hold(null)} title={`Export: ${FORMATS[held][1]}`}>
          <form onSubmit={submitting(() => save.mutate(held))}>
            <Stack>
              {about(held)?.needs_start && (
                <TextInput
                  type="date"
                  label="Starting on"
                  description="This plan has no dates, and a calendar needs them."
                  required
                  data-autofocus
                  value={start}
                  onChange={({ target }) => setStart(target.value)}
                />
              )}
              {leftOut.length > 0 && <Notice>{leftOut.join("\n")}</Notice>}
              <InlineError error={save.error ?? formats.error} />
              <DialogButtons onCancel={() => hold(null)} loading={save.isPending}>
                Download
              </DialogButtons>
            </Stack>
          </form>
        </Modal>
      )}
    </>
  );
}
