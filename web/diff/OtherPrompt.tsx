import { t } from "@lingui/core/macro";
import { type ReactNode, useState } from "react";

import { api } from "../api/client";
import { Problem } from "../shared/Problem";
import { TextBox } from "../shared/TextBox";
import type { ValueOf } from "../state/details";
import type { Answer } from "../state/feed";
import { useModel } from "../state/server";
import { useReply } from "../state/useReply";

export type OtherWords = NonNullable<ValueOf<"other_prompt">>;

interface Props {
  answer: Answer;
  /** The other prompt that was compared last. */
  before: OtherWords | null;
  onDone: (other: OtherWords) => void;
}

/** The answer's system prompt and question, to be changed. The rest of its book stays. */
export function OtherPrompt({ answer, before, onDone }: Props): ReactNode {
  const { chats } = useModel();
  const [system, setSystem] = useState(before?.system ?? null);
  const [question, setQuestion] = useState(before?.question ?? answer.question);
  const { reply: sent, error } = useReply(answer.id, api.answer);
  if (!sent) return <Problem>{error}</Problem>;
  return (
    <form
      className="other-prompt scrolls"
      onSubmit={(event) => {
        event.preventDefault();
        onDone({ question, system });
      }}
    >
      {chats && <TextBox label={t`The other system prompt`} value={system ?? sent.system ?? ""} onChange={setSystem} />}
      <TextBox label={t`The other question`} value={question} onChange={setQuestion} />
      <button className="main">{t`Compare`}</button>
    </form>
  );
}
