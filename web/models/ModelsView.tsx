import { type ReactNode, useState } from "react";

import { count, duration } from "../shared/format";
import { LineForm } from "../shared/LineForm";
import { useFeed, useModel } from "../state/server";
import { ModelList } from "./ModelList";
import { type Lap, useRace } from "./useRace";

function LapRow({ lap: { name, answer, error }, longest }: { lap: Lap; longest: number }): ReactNode {
  const timing = answer?.stop ? answer.timing : undefined;
  const width = (milliseconds: number): { width: string } => ({ width: `${(100 * milliseconds) / longest}%` });
  const text = answer?.tokens.map((token) => (token.part === "answer" ? token.adds : "")).join("");
  return (
    <li className="lap">
      <h3>{name}</h3>
      {timing && answer && (
        <>
          <p className="lap-figures">
            <b>{count(answer.length)}</b> tokens written in <b>{duration(timing.total_ms)}</b>
            {timing.tokens_per_second !== null && (
              <>
                , at <b>{timing.tokens_per_second.toFixed(1)}</b> a second
              </>
            )}
          </p>
          <div className="lap-bar" role="img" aria-label={`${duration(timing.first_token_ms ?? 0)} to the first token`}>
            <span className="doing-prefill" style={width(timing.first_token_ms ?? 0)} />
            <span className="doing-answer" style={width(timing.total_ms - (timing.first_token_ms ?? 0))} />
          </div>
        </>
      )}
      <p dir="auto" className="lap-text">
        {text ?? (error ? "" : "Waiting for its turn…")}
      </p>
      {error && <p className="problem">{error}</p>}
      {answer?.stop === "error" && <p className="problem">{answer.why}</p>}
      {answer?.stop && !["end", "error"].includes(answer.stop) && <p className="small">{answer.why}</p>}
    </li>
  );
}

/** Switching models, and putting one question to several. */
export function ModelsView(): ReactNode {
  const race = useRace();
  const model = useModel();
  const status = useFeed((feed) => feed.status);
  const [ticked, setTicked] = useState([model.source]);
  const busy = race.running || (status.state === "ready" && status.switching !== null);
  const longest = Math.max(1, ...race.laps.map(({ answer }) => (answer?.stop ? answer.timing.total_ms : 0)));
  return (
    <main className="models">
      <ModelList
        current={model.source}
        busy={busy}
        ticked={ticked}
        onTick={(name) =>
          setTicked(ticked.includes(name) ? ticked.filter((other) => other !== name) : [...ticked, name])
        }
      />
      <section className="race" aria-label="Compare models">
        <h2>Compare</h2>
        <p className="quiet">
          Tick two or more, and ask them all. The short start of each bar is reading the question; the rest is writing.
          Waiting depends mostly on how many tokens get written.
        </p>
        {race.running ? (
          <button onClick={race.stop}>Stop comparing</button>
        ) : (
          <fieldset disabled={busy || ticked.length < 2}>
            <LineForm
              label="One question for all"
              button="Compare"
              keeps
              onSubmit={(text) => void race.run(text, ticked)}
            />
          </fieldset>
        )}
        <ul className="scrolls" tabIndex={0} aria-label="Their answers">
          {race.laps.map((lap) => (
            <LapRow key={lap.name} lap={lap} longest={longest} />
          ))}
        </ul>
      </section>
    </main>
  );
}
