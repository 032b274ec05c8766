import { Stack, Text } from "@mantine/core";
import { CircleCheck } from "lucide-react";
import { useWorkspace } from "../api/workspace";
import { Notice } from "../shared/Notice";
import { Answers } from "./Answers";
import { QuestionList } from "./QuestionList";

/** Every open question about the plans on offer, and the answers given. */
export function QuestionsPanel() {
  const { questions, answers } = useWorkspace().workspace;
  return (
    <Stack>
      {questions.length > 0 ? (
        <Text size="sm" c="dimmed">
          Some rules can’t be checked until these are settled. One answer serves every plan.
        </Text>
      ) : (
        <Notice tone="holds" icon={CircleCheck} role="status">
          There is nothing left to ask.
        </Notice>
      )}
      <QuestionList questions={questions} />
      {answers.length > 0 && (
        <div>
          <h3 className="pp-label">Your answers</h3>
          <Answers />
        </div>
      )}
    </Stack>
  );
}
