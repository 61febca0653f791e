import { type ReactNode, useState } from "react";

import { api } from "../api/client";
import type { OtherSide } from "../api/why";
import { TextBox } from "../labs/TextBox";
import { Problem } from "../shared/Problem";
import type { Answer } from "../state/feed";
import { useModel } from "../state/server";
import { useLatestReply } from "../state/useLatestReply";

interface Props {
  answer: Answer;
  /** It keeps what was typed while the result shows. */
  hidden: boolean;
  onDone: (other: OtherSide) => void;
}

/** The answer's system prompt and question, to be changed. The rest of its book stays. */
export function OtherPrompt({ answer, hidden, onDone }: Props): ReactNode {
  const { chats } = useModel();
  const [system, setSystem] = useState<string>();
  const [question, setQuestion] = useState(answer.question);
  const { reply: sent, error } = useLatestReply(answer.id, api.answer);
  if (hidden) return null;
  if (!sent) return <Problem>{error}</Problem>;
  return (
    <form
      className="other-prompt scrolls"
      onSubmit={(event) => {
        event.preventDefault();
        onDone({ other_text: question, other_system: system ?? null });
      }}
    >
      {chats && <TextBox label="The other system prompt" value={system ?? sent.system ?? ""} onChange={setSystem} />}
      <TextBox label="The other question" value={question} onChange={setQuestion} />
      <button className="main">Compare</button>
    </form>
  );
}
