import "./scene.css";

import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ReactNode } from "react";

import { AnswerStatus } from "../answer/AnswerStatus";
import { AnswerText } from "../answer/AnswerText";
import { api } from "../api/client";
import { fetchNow } from "../api/transport";
import { describeDials } from "../dials/describe";
import { count, plural, roughCount, shortName } from "../shared/format";
import { Meaning } from "../shared/Meaning";
import { nameAmong } from "../shared/variants";
import * as actions from "../state/actions";
import type { Answer } from "../state/feed";
import { goTo, useLooking, useWallFocus } from "../state/looking";
import { fill, useFeed, useModel, useShown } from "../state/server";
import { dialTable } from "../state/tables";
import { pathTo } from "../state/tree";
import { useReply } from "../state/useReply";
import type { Playing } from "./player";
import { subjectOf } from "./steps";
import { useFitText } from "./useFitText";

const TURNS_AT_EACH_END = 4;

/** Before anything has been asked, the model itself is the subject. */
function TheModel(): ReactNode {
  const { name, weights, vocabulary } = useModel();
  return (
    <div className="the-model">
      <h2>{shortName(name)}</h2>
      {Boolean(weights) && (
        <p>
          <Trans>
            <b>{roughCount(weights ?? 0)}</b> weights
          </Trans>
        </p>
      )}
      {Boolean(vocabulary) && (
        <p>
          <Trans>
            <b>{count(vocabulary ?? 0)}</b> tokens in its vocabulary
          </Trans>
        </p>
      )}
    </div>
  );
}

/** The exchanges before an answer, a line each. Those that its book had no room for are grey. */
function EarlierTurns({ turns, droppedMessages }: { turns: Answer[]; droppedMessages: number }): ReactNode {
  const leftOut = turns.length - 2 * TURNS_AT_EACH_END;
  return (
    <ol className="earlier-turns" aria-label={t`The earlier messages`}>
      {turns.map(({ id, question, ending }, turn) => {
        const dropped = 2 * turn < droppedMessages;
        if (leftOut > 1 && turn >= TURNS_AT_EACH_END && turn < TURNS_AT_EACH_END + leftOut)
          return turn === TURNS_AT_EACH_END && <li key={id}>… {plural(leftOut, "more exchange")}</li>;
        return (
          <li key={id} className={dropped ? "dropped" : undefined}>
            <span dir="auto">
              <b>{question}</b> <Meaning of={question} /> {ending?.text}
            </span>
            <mark>{dropped ? t`Dropped out` : t`In the book`}</mark>
          </li>
        );
      })}
    </ol>
  );
}

/** Gives the settings by which each of two answers was written. Only a whole answer tells what its book held. */
function useCaptions(pair: Answer[]): string[] {
  const table = dialTable();
  const ids = pair.length > 1 ? pair.map(({ id }) => id) : [];
  const { reply, waiting } = useReply(ids, () => ({
    queryKey: ["whole answers"],
    queryFn: () => Promise.all(ids.map((id) => fetchNow(api.answer(id)))),
  }));
  const sentNotes = waiting ? [] : (reply ?? []).map(({ book }) => book.send_notes);
  const systems = waiting ? [] : (reply ?? []).map(({ system }) => system);
  return pair.map((answer, column) => {
    const writers = pair.map(({ model }) => model);
    if (writers.some(({ identity }) => identity !== answer.model.identity)) return nameAmong(answer.model, writers);
    if (systems[0] !== systems[1]) return systems[column] || t`No system prompt`;
    if (sentNotes[0] !== sentNotes[1]) return sentNotes[column] ? t`With the whiteboard` : t`Without the whiteboard`;
    const dials = Object.fromEntries(Object.entries(answer.dials).filter(([name]) => name !== "max_tokens"));
    return describeDials(dials, table).join(" · ");
  });
}

function Answers({ shown, other }: { shown: Answer; other: Answer | undefined }): ReactNode {
  const answers = useFeed((feed) => feed.answers);
  const focus = useWallFocus();
  const columns = other ? [other, shown] : [shown];
  const captions = useCaptions(columns);
  const oneQuestion = columns.every(({ question }) => question === shown.question);
  const box = useFitText(columns.map(({ id, tokens }) => `${id}:${tokens.length}`).join(), !shown.ending);
  return (
    <>
      <div ref={box} className="lesson-scene scrolls">
        <EarlierTurns turns={pathTo(answers, shown).slice(0, -1)} droppedMessages={shown.dropped.messages} />
        {oneQuestion && (
          <h2 dir="auto">
            {shown.question}
            <Meaning of={shown.question} />
          </h2>
        )}
        <div className={other ? "lesson-answers pair" : "lesson-answers"}>
          {columns.map((answer, column) => (
            <article key={answer.id}>
              {!oneQuestion ? (
                <h2 dir="auto">
                  {other?.model.identity !== shown.model.identity && (
                    <b className="small">
                      {captions[column]}
                      <br />
                    </b>
                  )}
                  {answer.question}
                  <Meaning of={answer.question} />
                </h2>
              ) : (
                other && (
                  <h3>
                    {captions[column]}
                    <Meaning of={captions[column] ?? ""} />
                  </h3>
                )
              )}
              <AnswerText answer={answer} focus={focus} fill={fill} />
            </article>
          ))}
        </div>
      </div>
      <div className="lesson-status">
        <AnswerStatus answer={shown} />
        <button className="plain push" onClick={() => goTo("book", String(shown.id))}>{t`What it was sent`}</button>
        <button onClick={() => void actions.askAgain(shown)}>{t`Ask again`}</button>
      </div>
    </>
  );
}

/** The conversation during a lesson: all that the step talks about, on one screen. */
export function LessonScene({ playing }: { playing: Playing }): ReactNode {
  const answers = useFeed((feed) => feed.answers);
  const shown = useShown();
  const pinned = useLooking((looking) => looking.pinned?.answer);
  const { askedAt, answer, other, detour } = subjectOf(playing, answers, shown);
  // While a step runs, its newest answer is on the wall a moment before the lesson has recorded it.
  const end = (playing.busy ? undefined : detour) ?? answer ?? other;
  const last = pathTo(answers, end).find(({ id }) => id === pinned) ?? end;
  const { picture, say } = playing.lesson.steps[playing.at] ?? {};
  if (picture) return <img className="lesson-picture" src={picture} alt={say} />;
  if (!last) return askedAt < 0 && <TheModel />;
  return <Answers shown={last} other={other !== last && other?.parent === last.parent ? other : undefined} />;
}
