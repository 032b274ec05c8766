import { Anchor } from "@mantine/core";
import { Sparkles, TriangleAlert } from "lucide-react";
import { Link } from "wouter";
import { isKind } from "../api/client";
import { useAbout } from "../api/machine";
import { Notice } from "./Notice";
import { paths } from "./paths";

/** What went wrong, shown beside the control that caused it. Nothing if there is no error. */
export function InlineError({ error }: { error: Error | null | undefined }) {
  const mayChoose = useAbout()?.may_change_models;
  if (!error) return null;
  if (isKind(error, "model")) {
    return (
      <Notice tone="unknown" icon={Sparkles} role="alert">
        {error.message}{" "}
        {mayChoose && (
          <Anchor component={Link} href={paths.settings} inherit underline="always">
            Choose a model
          </Anchor>
        )}
      </Notice>
    );
  }
  return (
    <Notice tone="broken" icon={TriangleAlert} role="alert">
      {error.message}
    </Notice>
  );
}
