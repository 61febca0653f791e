import { type ReactNode, useState } from "react";

import { AnswerStatus } from "../answer/AnswerStatus";
import { AnswerText } from "../answer/AnswerText";
import { Versions } from "../answer/Versions";
import { OriginNote } from "../roleplay/OriginNote";
import { Prose } from "../roleplay/Prose";
import * as actions from "../state/actions";
import type { Answer } from "../state/feed";
import { look, useWallFocus } from "../state/looking";
import { fill, useFeed, useModel } from "../state/server";
import { useSetup } from "../state/setup";
import { EditMessage } from "./EditMessage";

const RAW_PROMPT_TAIL = 160;

/** An answer as it is read. A click turns it into its tokens. */
function Reading({ answer, onOpen }: { answer: Answer; onOpen: (() => void) | undefined }): ReactNode {
  const written =
    answer.ending?.text ?? answer.tokens.flatMap(({ part, adds }) => (part === "answer" ? adds : [])).join("");
  const prose = <Prose text={answer.prefill + written} />;
  return onOpen ? (
    <button className="bare prose" title="Click to see its tokens" dir="auto" data-answer={answer.id} onClick={onOpen}>
      {prose}
      {!written && "…"}
    </button>
  ) : (
    <p className="prose" dir="auto" data-answer={answer.id}>
      {prose}
    </p>
  );
}

/** A question and one of its answers. */
export function Exchange({ answer, dropped }: { answer: Answer; dropped: boolean }): ReactNode {
  const model = useModel();
  const focus = useWallFocus();
  const answers = useFeed((feed) => feed.answers);
  const book = useSetup((setup) => setup.book);
  const reading = useSetup((setup) => setup.reading);
  const [editing, setEditing] = useState<"user" | "assistant">();
  const [opened, setOpened] = useState(false);
  const editor = editing && <EditMessage answer={answer} role={editing} onDone={() => setEditing(undefined)} />;
  const { origin, question, ending } = answer;
  const imported = origin?.from === "sillytavern";
  const raw = origin?.from === "client" && origin.endpoint === "/v1/completions" && question.length > RAW_PROMPT_TAIL;
  const playing = Boolean(book.play) || origin !== undefined;
  const reads = playing && reading;
  const own = answer.model.name === model.name;
  const wayOn = playing && own && model.engine.goes_on && ending?.stop === "end" ? answer.tokens.at(-1) : undefined;
  const nextBest = wayOn?.top.find(({ id }) => id !== wayOn.id);

  return (
    <article className={dropped ? "exchange dropped" : "exchange"} data-exchange={answer.id}>
      {imported && <OriginNote origin={origin} />}
      {editing === "user"
        ? editor
        : (question || dropped) && (
            <h2 dir="auto">
              {raw ? `…${question.slice(-RAW_PROMPT_TAIL).replace(/\s+/g, " ")}` : question}{" "}
              {dropped && <mark>Dropped out of the book</mark>}
            </h2>
          )}
      {editing === "assistant" ? (
        editor
      ) : imported || (reads && !opened) ? (
        <Reading answer={answer} onOpen={imported ? undefined : () => setOpened(true)} />
      ) : (
        <AnswerText answer={answer} focus={focus} fill={fill} />
      )}
      {!imported && <AnswerStatus answer={answer} />}
      {origin?.from === "client" && <OriginNote origin={origin} />}
      <div className="again row">
        <button title="The same question, with the dials as they are now" onClick={() => void actions.askAgain(answer)}>
          {playing ? "Retry" : "Ask again"}
        </button>
        {nextBest && (
          <button
            title="Takes the best guess that is not the end token"
            onClick={() =>
              void actions.branch({ answer: answer.id, position: answer.length - 1 }, { tokens: [nextBest.id] })
            }
          >
            Write on
          </button>
        )}
        {imported && ending?.text && (
          <button
            title="The loaded model gives its odds for each token of this text, as a branch beside it"
            onClick={() => void actions.score(answer, ending.text).then(() => setOpened(true))}
          >
            Score with this model
          </button>
        )}
        {!answer.fork && Boolean(answer.dials.temperature) && own && (
          <button title="The same book, dials and seed" onClick={() => actions.repeat(answer)}>
            Replay this seed
          </button>
        )}
        {origin?.from !== "client" && (
          <button className="edits" onClick={() => setEditing("user")}>
            Edit question
          </button>
        )}
        <button className="edits" disabled={!ending} onClick={() => setEditing("assistant")}>
          Edit answer
        </button>
        {reads && opened && <button onClick={() => setOpened(false)}>Back to prose</button>}
        <Versions
          answers={answers}
          answer={answer}
          onShow={(id) => void actions.show(id).then(() => look({ pinned: undefined }))}
        />
      </div>
    </article>
  );
}
