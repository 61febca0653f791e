import { type ReactNode, useState } from "react";

import { AnswerStatus } from "../answer/AnswerStatus";
import { AnswerText } from "../answer/AnswerText";
import { Versions } from "../answer/Versions";
import { useWall } from "../state/context";
import type { Answer } from "../state/feed";
import { EditMessage } from "./EditMessage";

/** A question and one of its answers. */
export function Exchange({ answer, dropped }: { answer: Answer; dropped: boolean }): ReactNode {
  const { feed, model, focus, fill, actions } = useWall();
  const [editing, setEditing] = useState<"user" | "assistant">();
  const editor = editing && <EditMessage answer={answer} role={editing} onDone={() => setEditing(undefined)} />;

  return (
    <article className={dropped ? "exchange dropped" : "exchange"} data-exchange={answer.id}>
      {editing === "user" ? (
        editor
      ) : (
        <h2 dir="auto">
          {answer.question} {dropped && <mark>Dropped out of the book</mark>}
        </h2>
      )}
      {editing === "assistant" ? editor : <AnswerText answer={answer} focus={focus} fill={fill} />}
      <AnswerStatus answer={answer} />
      <div className="again row">
        <button title="The same question, with the dials as they are now" onClick={() => void actions.askAgain(answer)}>
          Ask again
        </button>
        {!answer.fork && Boolean(answer.dials.temperature) && answer.model.name === model.name && (
          <button title="The same book, dials and seed" onClick={() => actions.repeat(answer)}>
            Replay this seed
          </button>
        )}
        <button className="edits" onClick={() => setEditing("user")}>
          Edit question
        </button>
        <button className="edits" disabled={!answer.ending} onClick={() => setEditing("assistant")}>
          Edit answer
        </button>
        <Versions answers={feed.answers} answer={answer} onShow={(shown) => focus.look({ shown, pinned: undefined })} />
      </div>
    </article>
  );
}
