import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api, type Schemas, unwrap } from "../api/client";
import { useWorkspace } from "../api/workspace";
import { ReviewForm } from "./ReviewForm";

type Given = Schemas["ToReview"];

/** For the step before a review, in which the user says what is to be looked over. */
export interface Choosing {
  review: (given: () => Given | Promise<Given>) => void;
  busy: boolean;
  error: Error | null;
  onClose: () => void;
}

interface Props {
  children: (choosing: Choosing) => ReactNode;
  onClose: () => void;
}

export function Reviewing({ children, onClose }: Props) {
  const params = { path: { workspace_id: useWorkspace().id } };
  const look = useMutation({
    mutationFn: async (given: Parameters<Choosing["review"]>[0]) => {
      const body = await given();
      const review = unwrap(api.POST("/api/workspaces/{workspace_id}/review", { params, body }));
      return { given: body, review: await review };
    },
  });
  return (
    <>
      {/* Only hidden, so that going back finds it as it was left. */}
      <div hidden={look.isSuccess}>
        {children({ review: look.mutate, busy: look.isPending, error: look.error, onClose })}
      </div>
      {look.data && <ReviewForm {...look.data} onBack={look.reset} onClose={onClose} />}
    </>
  );
}
