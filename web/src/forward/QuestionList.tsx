import { Anchor, Button, TextInput } from "@mantine/core";
import { useId, useState } from "react";
import { api, type Schemas, unwrap } from "../api/client";
import { useChange } from "../api/workspace";
import { submitting } from "../shared/forms";
import { InlineError } from "../shared/InlineError";
import { count } from "../shared/words";
import classes from "./forward.module.css";

type Question = Schemas["Question"];

const EXAMPLES: Partial<Record<Question["kind"], string>> = {
  cost: "e.g. $40, or free",
  duration: "e.g. 45 min",
  who: "Their names",
  place: "The place",
  number: "A number",
};

function Ask({ question: { id, question, kind } }: { question: Question }) {
  const [text, setText] = useState("");
  const label = useId();
  const answer = useChange((value: string, _revision, { path, query }) =>
    unwrap(
      api.PUT("/api/workspaces/{workspace_id}/answers/{question_id}", {
        params: { path: { ...path, question_id: id }, query },
        body: { value },
      }),
    ),
  );
  const choice = (value: string, words: string) => (
    <Button
      variant="default"
      size="xs"
      disabled={answer.isPending && answer.variables !== value}
      loading={answer.isPending && answer.variables === value}
      onClick={() => answer.mutate(value)}
    >
      {words}
    </Button>
  );
  return (
    <form
      className={classes.question}
      aria-labelledby={label}
      onSubmit={submitting(() => answer.mutate(text))}
    >
      <p id={label}>
        {question}
        {kind === "unread" && " If so, put it in with “Add a step”."}
      </p>
      <div className="pp-no-print">
        {kind === "match" && choice("yes", "Yes")}
        {kind === "match" && choice("no", "No")}
        {kind === "unread" && choice("no", "No, or I’ve added it")}
        {EXAMPLES[kind] && (
          <>
            <TextInput
              size="xs"
              flex={1}
              aria-labelledby={label}
              placeholder={EXAMPLES[kind]}
              autoComplete="off"
              value={text}
              onChange={({ target }) => setText(target.value)}
            />
            <Button type="submit" variant="default" size="xs" loading={answer.isPending}>
              Answer
            </Button>
          </>
        )}
      </div>
      <InlineError error={answer.error} />
    </form>
  );
}

/** Questions that settle unknowns. Only the first `few` show until more are asked for. */
export function QuestionList({ questions, few }: { questions: Question[]; few?: number }) {
  const [showsAll, showAll] = useState(false);
  if (questions.length === 0) return null;
  const listed = showsAll ? questions : questions.slice(0, few);
  return (
    <div className={classes.questions}>
      {listed.map((question) => (
        <Ask key={question.id} question={question} />
      ))}
      {listed.length < questions.length && (
        <Anchor component="button" size="xs" ta="left" onClick={() => showAll(true)}>
          {count(questions.length - listed.length, "more question")}
        </Anchor>
      )}
    </div>
  );
}
