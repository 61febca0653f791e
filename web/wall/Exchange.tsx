import { t } from "@lingui/core/macro";
import { type ReactNode, useState } from "react";

import { AnswerStatus } from "../answer/AnswerStatus";
import { AnswerText } from "../answer/AnswerText";
import { Calls } from "../answer/Calls";
import { FormatNote } from "../answer/FormatNote";
import { OriginNote } from "../roleplay/OriginNote";
import { Prose } from "../roleplay/Prose";
import type { Answer } from "../state/feed";
import { useWallFocus } from "../state/looking";
import { fill, useFeed } from "../state/server";
import { useSetup } from "../state/setup";
import { Action, AnswerActions } from "./AnswerActions";
import { EditMessage } from "../answer/EditMessage";

const RAW_PROMPT_TAIL = 160;

/** An answer as it is read. A click turns it into its tokens. */
function Reading({ answer, onOpen }: { answer: Answer; onOpen: (() => void) | undefined }): ReactNode {
  const written =
    answer.ending?.text ?? answer.tokens.flatMap(({ part, adds }) => (part === "answer" ? adds : [])).join("");
  const prose = <Prose text={answer.prefill + written} />;
  return onOpen ? (
    <button
      className="bare prose"
      title={t`Click to see its tokens`}
      dir="auto"
      data-answer={answer.id}
      onClick={onOpen}
    >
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
  const focus = useWallFocus();
  const { id, origin, question, ending } = answer;
  const playing = useSetup((setup) => Boolean(setup.book.play)) || origin !== undefined;
  const reads = useSetup((setup) => setup.reading) && playing;
  const isResult = useFeed(({ answers }) => Boolean(answers.get(answer.parent ?? -1)?.ending?.calls.length));
  const [opened, setOpened] = useState(false);
  const [editing, setEditing] = useState<{ id: number; role: "user" | "assistant" }>();
  // An edit belongs to one answer, and ends when another takes its place.
  if (editing && editing.id !== id) setEditing(undefined);
  const editor = editing && <EditMessage answer={answer} role={editing.role} onDone={() => setEditing(undefined)} />;
  const imported = origin?.from === "sillytavern";
  const raw =
    origin?.from === "client" && origin.endpoint !== "/v1/chat/completions" && question.length > RAW_PROMPT_TAIL;

  return (
    <article className={dropped ? "exchange dropped" : "exchange"} data-exchange={id}>
      {imported && <OriginNote origin={origin} />}
      {editing?.role === "user" ? (
        editor
      ) : (
        <div className="question">
          {(question || dropped) && (
            <h2 dir="auto">
              {isResult && <mark>{t`The tool's result`}</mark>}
              {isResult && " "}
              {raw ? `…${question.slice(-RAW_PROMPT_TAIL).replace(/\s+/g, " ")}` : question}{" "}
              {dropped && <mark>{t`Dropped out of the book`}</mark>}
            </h2>
          )}
        </div>
      )}
      {editing?.role === "assistant" ? (
        editor
      ) : imported || (reads && !opened) ? (
        <Reading answer={answer} onOpen={imported ? undefined : () => setOpened(true)} />
      ) : (
        <AnswerText answer={answer} focus={focus} fill={fill} />
      )}
      {!imported && <AnswerStatus answer={answer} />}
      <FormatNote answer={answer} />
      <Calls answer={answer} />
      {origin?.from === "client" && <OriginNote origin={origin} />}
      <AnswerActions answer={answer} playing={playing} onScored={() => setOpened(true)}>
        {origin?.from !== "client" && (
          <button className="plain" onClick={() => setEditing({ id, role: "user" })}>{t`Edit question`}</button>
        )}
        <button
          className="plain"
          disabled={!ending}
          onClick={() => setEditing({ id, role: "assistant" })}
        >{t`Edit answer`}</button>
        {reads && opened && (
          <Action name={t`Back to prose`} does={t`Hides its tokens`} onClick={() => setOpened(false)} />
        )}
      </AnswerActions>
    </article>
  );
}
