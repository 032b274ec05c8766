import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, type Schemas, unwrap } from "../api/client";
import { templatesQuery } from "../api/reuse";
import { InlineError } from "../shared/InlineError";
import { SidePage } from "../shell/SidePage";
import { TroublePage } from "../shell/Trouble";
import { Blanks, type Values } from "./Blanks";
import { ReadBack } from "./ReadBack";

export function TemplatePage({ name }: { name: string }) {
  const templates = useQuery(templatesQuery);
  const template = templates.data?.find((own) => own.name === name);
  if (templates.data && !template) {
    return <TroublePage title="There is no such template">Choose one from the start.</TroublePage>;
  }
  return (
    <SidePage title={template?.title ?? "Template"} about={template?.summary}>
      <InlineError error={templates.error} />
      {template && <Filling template={template} />}
    </SidePage>
  );
}

function Filling({ template }: { template: Schemas["Template"] }) {
  const [values, setValues] = useState<Values>({});
  const params = { path: { template: template.name } };
  const read = useMutation({
    mutationFn: (values: Values) =>
      unwrap(api.POST("/api/templates/{template}/preview", { params, body: { values } })),
  });
  return read.data ? (
    <ReadBack template={template} values={read.variables} filled={read.data} onBack={read.reset} />
  ) : (
    <Blanks
      blanks={template.blanks}
      values={values}
      onChange={setValues}
      onSubmit={() => read.mutate(values)}
      busy={read.isPending}
      error={read.error}
    />
  );
}
