import "../shared/stage.css";
import "../inspector/inspector.css";
import "./library.css";

import { t } from "@lingui/core/macro";
import { type ReactNode, useState } from "react";

import { AnswerText } from "../answer/AnswerText";
import { Legend } from "../answer/Legend";
import { Thread } from "../answer/Thread";
import { useTokenKeys } from "../answer/useTokenKeys";
import { Versions } from "../answer/Versions";
import type { DialTable } from "../api/types";
import { describeAnswer } from "../dials/describe";
import { GuessList } from "../inspector/GuessList";
import { Where } from "../inspector/Where";
import { inWords } from "../language/sentences";
import { Prose } from "../roleplay/Prose";
import { plural } from "../shared/format";
import { Segments } from "../shared/Segments";
import { TokenLabel } from "../shared/TokenLabel";
import type { Answer, Answers } from "../state/feed";
import { latestBelow, otherQuestions, pathTo } from "../state/tree";
import { type Pin, useFocus } from "../state/useFocus";
import { type Replay, SPEEDS, useReplay } from "./useReplay";

const MOST_OTHER_QUESTIONS = 20;

interface Props {
  answers: Answers;
  table: DialTable;
  fill: (id: number) => void;
  /** The answer at the end of the chat. Otherwise that is the newest. */
  end?: number | undefined;
  /** The answer to scroll to. If it is not on the way to `end`, the chat that goes through it is shown. */
  start?: number | undefined;
  /** Draws every exchange at once, for printing. */
  all?: boolean;
  /** Who answers in a roleplay, and how they began. */
  character?: string;
  greeting?: string;
  /** The token that is pinned, where the page has an address to keep it in. */
  pin?: Pin;
  extra?: (answer: Answer) => ReactNode;
  children: ReactNode;
}

function ReplayControls({ replay }: { replay: Replay }): ReactNode {
  return (
    <div className="transport row" role="group" aria-label={t`Pace`}>
      <button className="pause" onClick={() => replay.setPaused(!replay.paused)}>
        {replay.paused ? t`Go on` : t`Pause`}
      </button>
      <button onClick={replay.step}>{t`Step`}</button>
      <button onClick={replay.finish}>{t`Show all`}</button>
      <Segments label={t`Speed`} options={SPEEDS} value={replay.delay} onChange={replay.setDelay} />
    </div>
  );
}

/** Stored answers with their guesses, and their replay. It needs no model, and no server either. */
export function Reader({
  answers,
  table,
  fill,
  end,
  start,
  all,
  character,
  greeting,
  pin,
  extra,
  children,
}: Props): ReactNode {
  const usualEnd = answers.get(end ?? -1) ?? [...answers.values()].at(-1);
  const endThrough = (answer: Answer | undefined): number | undefined =>
    !answer || pathTo(answers, usualEnd).some(({ id }) => id === answer.id)
      ? usualEnd?.id
      : latestBelow(answers, answer).id;
  const [lastId, setLastId] = useState(() => endThrough(answers.get(pin?.pinned?.answer ?? start ?? -1)));
  const [showsOthers, setShowsOthers] = useState(all === true);
  const replay = useReplay(answers);
  const { shown, playing } = replay;
  const feed = { answers: shown, newest: replay.played ?? start ?? lastId };
  const focus = useFocus(feed, pin);
  const path = pathTo(shown, shown.get(playing?.id ?? lastId ?? -1));
  const others = playing ? [] : otherQuestions(shown, path.at(-1)).slice(all ? 0 : -MOST_OTHER_QUESTIONS);
  useTokenKeys(feed, focus);

  const exchange = (answer: Answer): ReactNode => (
    <article key={answer.id} className="exchange" data-exchange={answer.id}>
      {answer.question && <h2 dir="auto">{answer.question}</h2>}
      {character && (
        <b className="small" dir="auto">
          {character}
        </b>
      )}
      <AnswerText answer={answer} focus={focus} fill={fill} />
      <p className="answer-status row" data-stop={answer.ending?.stop}>
        {answer.ending?.stop !== "imported" && (
          <span>{answer.ending ? inWords(answer.ending.why) : t`Replaying…`}</span>
        )}
        <span className="quiet">{describeAnswer(answer, table, true)}</span>
      </p>
      <div className="again row">
        {answer.length > 0 && (
          <button
            className="plain"
            onClick={() => {
              replay.play(answer);
              focus.look({ pinned: undefined });
            }}
          >{t`Replay token by token`}</button>
        )}
        {extra?.(answer)}
        <Versions
          answers={answers}
          answer={answers.get(answer.id) ?? answer}
          onShow={(version) => {
            setLastId(endThrough(version));
            replay.forget();
          }}
        />
      </div>
    </article>
  );

  return (
    <main className="reader">
      <section className="stage" aria-label={t`Questions and answers`}>
        <div className="scene">
          <div className="row reader-head">
            {children}
            <span className="push small">{t`A replay of stored answers. No model is running them.`}</span>
          </div>
          <Thread
            path={path}
            footer={
              others.length > 0 && (
                <details
                  className="also-asked"
                  open={showsOthers}
                  onToggle={(event) => setShowsOthers(event.currentTarget.open)}
                >
                  <summary className="small">
                    {t`Also asked, off this chat's path: ${plural(others.length, "question")}`}
                  </summary>
                  {showsOthers && others.map(exchange)}
                </details>
              )
            }
            held={focus.pinned !== undefined}
            wanted={playing ? undefined : (replay.played ?? start)}
            all={all}
            exchange={exchange}
          >
            {greeting && (
              <p className="greeting" dir="auto">
                <b className="small">{character || t`The greeting`}</b>
                <Prose text={greeting} />
              </p>
            )}
          </Thread>
        </div>
        <div className="row reader-foot">
          {playing && <ReplayControls replay={replay} />}
          <Legend />
        </div>
      </section>
      <aside className="panel" aria-label={t`The token`}>
        {focus.target ? (
          <>
            <Where target={focus.target} focus={focus} />
            <GuessList
              token={focus.target.token}
              announce={!!focus.pinned}
              name={({ text }) => <TokenLabel text={text} />}
            />
          </>
        ) : (
          <p className="waiting quiet">{t`Point at a token for the model's guesses.`}</p>
        )}
      </aside>
    </main>
  );
}
