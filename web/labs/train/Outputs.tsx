import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ReactNode } from "react";

import type { TrainView } from "../../api/training";
import { BestGuesses } from "../../shared/BestGuesses";
import { showControls } from "../../shared/format";
import { type Chosen, STEPS } from "./useTraining";

function Familiar({ view, state, set }: Chosen & { view: TrainView }): ReactNode {
  const [believed] = view.disputed.toSorted((a, b) => b.p - a.p);
  return (
    <section className="card" aria-label={t`Familiar is not correct`}>
      <h3>{t`Familiar is not correct`}</h3>
      <label className="stack">
        <span>
          <Trans>
            <b>{state.wrong}%</b> of the lines on Australia's capital wrongly say Sydney.
          </Trans>
        </span>
        <input
          type="range"
          aria-label={t`How often the text is wrong`}
          step={10}
          value={state.wrong}
          onChange={(event) => set({ wrong: event.target.valueAsNumber })}
        />
      </label>
      <span className="small">
        {view.chats ? "What is the capital of Australia?" : "The capital of Australia is …"}
      </span>
      {believed && <BestGuesses top={view.disputed} own={believed} rows={2} />}
    </section>
  );
}

/** What the model writes and guesses at this moment. */
export function Outputs({ view, state, set }: Chosen & { view: TrainView }): ReactNode {
  const [favourite] = view.guesses;
  const asks = !state.own && view.step >= STEPS;
  return (
    <>
      <section className="card" aria-label={t`A sample`}>
        <h3>
          {asks ? t`It writes` : t`A sample`} <span className="small">{!asks && t`with the same dice each time`}</span>
        </h3>
        {!view.chats && (
          <p className="sample" dir="auto" data-short={asks}>
            {showControls(view.sample.replaceAll("\n", " "))}
          </p>
        )}
        {asks && (
          <>
            <input
              aria-label={t`A question for it`}
              value={state.question}
              onChange={(event) => set({ question: event.target.value })}
            />
            <p className="reply" dir="auto">
              <span className="small">{view.chats ? t`It answers:` : t`It only goes on:`}</span>{" "}
              <b>{showControls(view.reply.trim())}</b>
            </p>
          </>
        )}
      </section>
      <section className="card" aria-label={t`Its guesses`}>
        <label className="row">
          <h3>{t`Guesses after`}</h3>
          <input
            aria-label={t`A start for it to go on from`}
            dir="auto"
            value={state.prompt}
            onChange={(event) => set({ prompt: event.target.value })}
          />
        </label>
        {favourite && <BestGuesses top={view.guesses} own={favourite} rows={view.chats ? 4 : 5} />}
        {view.chats && <span className="small">{t`It now expects questions, and is forgetting plain text.`}</span>}
      </section>
      {!state.own && <Familiar view={view} state={state} set={set} />}
    </>
  );
}
