import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ReactNode } from "react";

import { IS_SITE } from "../api/isSite";
import { keep, whatKeepingDoes } from "../compare/experiment";
import { stopTurns, useTurns } from "../compare/turns";
import { inWords } from "../language/sentences";
import { count, decimal, duration } from "../shared/format";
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
        <Trans>
          <b>{count(length)}</b> tokens written in <b>{duration(total_ms)}</b>
        </Trans>
        {tokens_per_second !== null && (
          <Trans>
            , at <b>{decimal(tokens_per_second, 1)}</b> a second
          </Trans>
        )}
      </p>
      <div className="result-bar" role="img" aria-label={t`${duration(reading)} to the first token`}>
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
          <button
            className="plain keep push"
            title={whatKeepingDoes(answer)}
            onClick={() => void keep(answer)}
          >{t`Keep in the chat`}</button>
        )}
      </div>
      {answer && <Figures answer={answer} longest={longest} />}
      <p dir="auto" className="result-text">
        {text ?? (error ? "" : t`Waiting for its turn…`)}
      </p>
      {error && <p className="problem">{inWords(error)}</p>}
      {ending && ending.stop !== "end" && (
        <p className={ending.stop === "error" ? "problem" : "small"}>{inWords(ending.why)}</p>
      )}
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
        aria-label={t`One question for all`}
        placeholder={t`One question for all`}
        dir="auto"
        value={question}
        onChange={(event) => setQuestion(event.target.value)}
      />
      {running ? (
        <button key="stop" type="button" disabled={stopped} onClick={stopTurns}>{t`Stop comparing`}</button>
      ) : (
        <button className="main" disabled={!ready}>{t`Compare`}</button>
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
      <section className="model-comparison" aria-label={t`Compare models`}>
        <h2>{t`Compare`}</h2>
        <p className="quiet">{t`Tick two or more models, and ask them all. Your chat stays as it is.`}</p>
        {(ticked.length > 1 || running) && <QuestionForm ticked={ticked} busy={running || switching} />}
        <Problem>{problem}</Problem>
        {answered && (
          <p className="small">
            <Trans>
              They were asked <q dir="auto">{answered.question}</q>. The short start of each bar is reading that, and
              the rest is writing.
            </Trans>
          </p>
        )}
        {results.length > 0 && (
          <ul className="scrolls" tabIndex={0} aria-label={t`Their answers`}>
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
  ["list", t`Models`],
  ["client", t`API key and clients`],
] as const;

export function ModelsView(): ReactNode {
  const section = useLooking((looking) => (looking.section === "client" ? "client" : "list"));
  if (IS_SITE) return <Models />;
  return (
    <>
      <Segments
        label={t`Models and clients`}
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
