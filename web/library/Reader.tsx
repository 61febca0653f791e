import "../wall/wall.css";
import "../inspector/inspector.css";
import "./library.css";

import { type ReactNode, useState } from "react";

import { AnswerText } from "../answer/AnswerText";
import { Legend } from "../answer/Legend";
import { Thread } from "../answer/Thread";
import { useTokenKeys } from "../answer/useTokenKeys";
import { Versions } from "../answer/Versions";
import type { DialTable } from "../api/types";
import { describeDials } from "../dials/describe";
import { GuessList } from "../inspector/GuessList";
import { Where } from "../inspector/Where";
import { Segments } from "../shared/Segments";
import { TokenLabel } from "../shared/TokenLabel";
import type { Answer, Answers } from "../state/feed";
import { latestBelow, pathTo } from "../state/tree";
import { useFocus } from "../state/useFocus";
import { SPEEDS, useReplay } from "./useReplay";

interface Props {
  answers: Answers;
  table: DialTable;
  fill: (id: number) => void;
  /** The answer to open at. Otherwise it is the newest. */
  start?: number | undefined;
  all?: boolean;
  extra?: (answer: Answer) => ReactNode;
  children: ReactNode;
}

/** Stored answers with their guesses, and their replay. It needs no model, and no server either. */
export function Reader({ answers, table, fill, start, all, extra, children }: Props): ReactNode {
  const first = answers.get(start ?? -1);
  const [lastId, setLastId] = useState(first ? latestBelow(answers, first).id : [...answers.keys()].at(-1));
  const replay = useReplay(answers);
  const { shown, playing } = replay;
  const feed = { answers: shown, newest: replay.played ?? start ?? lastId };
  const focus = useFocus(feed);
  useTokenKeys(feed, focus);

  const exchange = (answer: Answer): ReactNode => (
    <article key={answer.id} className="exchange" data-exchange={answer.id}>
      <h2 dir="auto">{answer.question}</h2>
      <AnswerText answer={answer} focus={focus} fill={fill} />
      <p className="answer-status row" data-stop={answer.ending?.stop}>
        <span>{answer.ending?.why ?? "Replaying…"}</span>
        <span className="quiet">
          {[answer.model.name, ...describeDials(answer.dials, table), `seed ${answer.seed}`].join(" · ")}
        </span>
      </p>
      <div className="again row">
        <button
          onClick={() => {
            replay.play(answer);
            focus.look({ pinned: undefined });
          }}
        >
          Replay token by token
        </button>
        {extra?.(answer)}
        <Versions
          answers={answers}
          answer={answers.get(answer.id) ?? answer}
          onShow={(version) => {
            setLastId(latestBelow(answers, version).id);
            replay.forget();
          }}
        />
      </div>
    </article>
  );

  return (
    <main className="reader">
      <section className="stage" aria-label="Questions and answers">
        <div className="scene">
          <div className="row reader-head">
            {children}
            <span className="push small">A replay of stored answers. No model is running them.</span>
          </div>
          <Thread
            path={pathTo(shown, shown.get(playing?.id ?? lastId ?? -1))}
            held={focus.pinned !== undefined}
            wanted={playing ? undefined : (replay.played ?? start)}
            all={all}
            exchange={exchange}
          />
        </div>
        <div className="row">
          <div className="transport row" role="group" aria-label="Pace">
            <button className="pause" disabled={!playing} onClick={() => replay.setPaused(!replay.paused)}>
              {playing && replay.paused ? "Go on" : "Pause"}
            </button>
            <button disabled={!playing} onClick={replay.step}>
              Step
            </button>
            <button disabled={!playing} onClick={replay.finish}>
              Show all
            </button>
            <Segments label="Speed" options={SPEEDS} value={replay.delay} onChange={replay.setDelay} />
          </div>
          <Legend />
        </div>
      </section>
      <aside className="panel" aria-label="The token">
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
          <p className="waiting quiet">Point at a token for the model's guesses.</p>
        )}
      </aside>
    </main>
  );
}
