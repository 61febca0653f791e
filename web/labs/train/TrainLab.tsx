import "./train.css";

import { t } from "@lingui/core/macro";
import { scaleLinear } from "d3-scale";
import type { ReactNode } from "react";

import type { TrainView } from "../../api/training";
import { inWords } from "../../language/sentences";
import { Fold } from "../../shared/Fold";
import { count, decimal, exact } from "../../shared/format";
import { type Curve, LineChart } from "../../shared/LineChart";
import { Problem } from "../../shared/Problem";
import { Term } from "../../shared/Term";
import { WordMap } from "../../shared/WordMap";
import { useLabState } from "../../state/useDetail";
import { Lab } from "../Lab";
import { Controls } from "./Controls";
import { Knobs } from "./Knobs";
import { Outputs } from "./Outputs";
import { RealPair } from "./RealPair";
import { NUDGE_STAGE, SlowStep } from "./SlowStep";
import { TextChoice } from "./TextChoice";
import { STEPS, useTraining, USUAL } from "./useTraining";

const lossText = (loss: number | null | undefined): string =>
  typeof loss === "number" ? decimal(loss, 2) : t`overflowed`;

function Loss({ view: { losses, step, last_step, blown_up } }: { view: TrainView }): ReactNode {
  const y = scaleLinear([0, Math.max(...losses.flatMap(({ seen, held_back }) => [seen ?? 0, held_back ?? 0]))], [0, 1]);
  const curve = (name: string, which: "seen" | "held_back"): Curve => ({
    name: `${name} ${lossText(losses.at(-1)?.[which])}`,
    points: losses.map((point): [number, number | null] => [point.step, point[which]]),
  });
  return (
    <section className="card" aria-label={t`The loss`}>
      <h3>
        <Term
          means={t`How badly it guesses the next token: the mean of −ln(the right token's odds). Held-back lines are never trained on.`}
        >{t`The loss`}</Term>{" "}
        {blown_up && <span className="problem">{t`blew up: the nudges are too big`}</span>}
      </h3>
      <LineChart
        label={t`The loss at each step`}
        x={scaleLinear([0, step > STEPS ? last_step : STEPS], [0, 1])}
        y={y}
        yTicks={y.ticks(3).map((value) => [value, exact(value)])}
        xName={t({ message: "Step", context: "of training" })}
        mark={step > STEPS ? { at: STEPS, text: t`questions and answers` } : undefined}
        curves={[curve(t`Seen text`, "seen"), curve(t`Held back`, "held_back")]}
      />
    </section>
  );
}

export function TrainLab(): ReactNode {
  const { state, set } = useLabState(USUAL);
  const { reply: view, error, waiting, request } = useTraining({ state, set });
  const nudge = state.slow > 0 ? view?.nudge : undefined;
  const playing = state.step < state.to;
  const run = (change: Partial<typeof USUAL>) => (): void =>
    set({ ...USUAL, text: state.text, sentences: state.sentences, to: STEPS, ...change });
  return (
    <Lab
      title={t`Train a model`}
      looking={t`A real, tiny transformer starts from random weights. It guesses each next token of a text, and every weight is nudged towards what came.`}
      tries={[
        [t`A text that is mostly wrong`, run({ wrong: 80 })],
        [
          t`What it was never told`,
          () => set({ own: false, prompt: "The capital of Peru is", step: STEPS, to: 0, slow: 0 }),
        ],
        [t`Nudges that are too big`, run({ rate: 3, to: 60 })],
      ]}
    >
      <Controls state={state} set={set} request={request} last={state.own ? STEPS : (view?.last_step ?? STEPS + 1)} />
      <Problem>{waiting ? undefined : error}</Problem>
      {!view && waiting && <p aria-busy>{t`Training up to this step…`}</p>}
      {view?.notice && <p className="small">{inWords(view.notice)}</p>}
      {view && (
        <div className="training" aria-busy={waiting || playing}>
          <section className="card" aria-label={t`The weights`}>
            <h3>
              {t`${view.knobs.length} of its ${count(view.weights)} weights`}{" "}
              <span className="small">{playing || nudge ? t`moving` : view.step === 0 ? t`random` : t`frozen`}</span>
            </h3>
            <Knobs
              weights={nudge && state.slow < NUDGE_STAGE ? nudge.knobs : view.knobs}
              before={state.slow >= NUDGE_STAGE ? nudge?.knobs : undefined}
            />
          </section>
          <Loss view={view} />
          <section className="card" aria-label={t`The embeddings`}>
            <h3>
              <Term
                means={t`Each token's row of 64 weights, flattened onto a plane. Words that take the same places in the text drift together.`}
              >{t`Embeddings`}</Term>
            </h3>
            <WordMap words={view.map} />
          </section>
          {nudge ? <SlowStep nudge={nudge} stage={state.slow} /> : <Outputs view={view} state={state} set={set} />}
        </div>
      )}
      <Fold title={t`Its text, and the learning rate`} name="text" startsOpen={state.own}>
        <TextChoice state={state} set={set} start={view?.text_start} />
      </Fold>
      <RealPair />
    </Lab>
  );
}
