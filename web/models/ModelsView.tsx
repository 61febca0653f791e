import type { ReactNode } from "react";

import { IS_SITE } from "../api/isSite";
import { keep, whatKeepingDoes } from "../compare/experiment";
import { stopTurns, useTurns } from "../compare/turns";
import { count, duration } from "../shared/format";
import { Problem } from "../shared/Problem";
import { Segments } from "../shared/Segments";
import type { Answer } from "../state/feed";
import { goTo, useLooking } from "../state/looking";
import { once } from "../state/once";
import { useProblem } from "../state/problem";
import { useFeed, useModel } from "../state/server";
import { useDetail } from "../state/useDetail";
import { type ModelResult, resultsOf, startComparing } from "./comparing";
import { ModelList } from "./ModelList";
import { OwnClient } from "./OwnClient";

function Figures({ answer: { length, ending }, longest }: { answer: Answer; longest: number }): ReactNode {
  if (!ending) return null;
  const { total_ms, first_token_ms, tokens_per_second } = ending.timing;
  const reading = first_token_ms ?? 0;
  const width = (milliseconds: number): { width: string } => ({ width: `${(100 * milliseconds) / longest}%` });
  return (
    <>
      <p className="result-figures">
        <b>{count(length)}</b> tokens written in <b>{duration(total_ms)}</b>
        {tokens_per_second !== null && (
          <>
            , at <b>{tokens_per_second.toFixed(1)}</b> a second
          </>
        )}
      </p>
      <div className="result-bar" role="img" aria-label={`${duration(reading)} to the first token`}>
        <span className="doing-prefill" style={width(reading)} />
        <span className="doing-answer" style={width(total_ms - reading)} />
      </div>
    </>
  );
}

function Result({ result: { name, answer, error }, longest }: { result: ModelResult; longest: number }): ReactNode {
  const running = useTurns((turns) => turns.running);
  const ending = answer?.ending;
  const text = ending?.text ?? answer?.tokens.map(({ part, adds }) => (part === "answer" ? adds : "")).join("");
  return (
    <li className="model-result">
      <div className="row">
        <h3>{name}</h3>
        {ending && !running && (
          <button className="plain keep push" title={whatKeepingDoes(answer)} onClick={() => void keep(answer)}>
            Keep in the chat
          </button>
        )}
      </div>
      {answer && <Figures answer={answer} longest={longest} />}
      <p dir="auto" className="result-text">
        {text ?? (error ? "" : "Waiting for its turn…")}
      </p>
      {error && <p className="problem">{error}</p>}
      {ending && ending.stop !== "end" && <p className={ending.stop === "error" ? "problem" : "small"}>{ending.why}</p>}
    </li>
  );
}

function QuestionForm({ ticked, busy }: { ticked: string[]; busy: boolean }): ReactNode {
  const [question, setQuestion] = useDetail("question");
  const { running, stopped } = useTurns();
  // The guard is only for the second click of a double click, which would land on Stop.
  const start = (): Promise<void> => Promise.resolve(void startComparing(question, ticked));
  const ready = !busy && ticked.length > 1 && question.trim() !== "";
  return (
    <form
      className="line-form"
      onSubmit={(event) => {
        event.preventDefault();
        if (ready) void once("compare models", start);
      }}
    >
      <input
        aria-label="One question for all"
        placeholder="One question for all"
        dir="auto"
        value={question}
        onChange={(event) => setQuestion(event.target.value)}
      />
      {running ? (
        <button key="stop" type="button" disabled={stopped} onClick={stopTurns}>
          Stop comparing
        </button>
      ) : (
        <button className="main" disabled={!ready}>
          Compare
        </button>
      )}
    </form>
  );
}

/** Switching models, and putting one question to several. */
function Models(): ReactNode {
  const turns = useTurns();
  const model = useModel();
  const problem = useProblem();
  const switching = useFeed(({ status }) => status.state === "ready" && status.switching !== null);
  const results = resultsOf(
    useFeed((feed) => feed.answers),
    turns,
  );
  const [chosen, setTicked] = useDetail("models");
  const ticked = chosen ?? [model.source];
  const { running } = turns;
  const answered = results.find(({ answer }) => answer)?.answer;
  const longest = Math.max(1, ...results.map(({ answer }) => answer?.ending?.timing.total_ms ?? 0));
  return (
    <main className="models">
      <ModelList
        current={model.source}
        precision={model.one_precision ? undefined : model.precision}
        busy={running || switching}
        ticked={ticked}
        onTick={(name) =>
          setTicked(ticked.includes(name) ? ticked.filter((other) => other !== name) : [...ticked, name])
        }
      />
      <section className="model-comparison" aria-label="Compare models">
        <h2>Compare</h2>
        <p className="quiet">Tick two or more models, and ask them all. Your chat stays as it is.</p>
        {(ticked.length > 1 || running) && <QuestionForm ticked={ticked} busy={running || switching} />}
        <Problem>{problem}</Problem>
        {answered && (
          <p className="small">
            They were asked <q dir="auto">{answered.question}</q>. The short start of each bar is reading that, and the
            rest is writing.
          </p>
        )}
        {results.length > 0 && (
          <ul className="scrolls" tabIndex={0} aria-label="Their answers">
            {results.map((result, column) => (
              <Result key={column} result={result} longest={longest} />
            ))}
          </ul>
        )}
      </section>
    </main>
  );
}

const SECTIONS = [
  ["list", "Models"],
  ["client", "API key and clients"],
] as const;

export function ModelsView(): ReactNode {
  const section = useLooking((looking) => (looking.section === "client" ? "client" : "list"));
  if (IS_SITE) return <Models />;
  return (
    <>
      <Segments
        label="Models and clients"
        options={SECTIONS}
        value={section}
        onChange={(name) => goTo("models", name)}
      />
      {section === "list" ? (
        <Models />
      ) : (
        <main className="page">
          <OwnClient />
        </main>
      )}
    </>
  );
}
