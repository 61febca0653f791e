import "./train.css";

import { scaleLinear } from "d3-scale";
import type { ReactNode } from "react";

import type { TrainView } from "../../api/training";
import { Fold } from "../../shared/Fold";
import { count } from "../../shared/format";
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

function Loss({ view: { losses, step, last_step, blown_up } }: { view: TrainView }): ReactNode {
  const y = scaleLinear([0, Math.max(...losses.flatMap(({ seen, held_back }) => [seen ?? 0, held_back ?? 0]))], [0, 1]);
  const curve = (name: string, which: "seen" | "held_back"): Curve => ({
    name: `${name} ${losses.at(-1)?.[which]?.toFixed(2) ?? "overflowed"}`,
    points: losses.map((point): [number, number | null] => [point.step, point[which]]),
  });
  return (
    <section className="card" aria-label="The loss">
      <h3>
        <Term means="How badly it guesses the next token: the mean of −ln(the right token's odds). Held-back lines are never trained on.">
          The loss
        </Term>{" "}
        {blown_up && <span className="problem">blew up: the nudges are too big</span>}
      </h3>
      <LineChart
        label="The loss at each step"
        x={scaleLinear([0, step > STEPS ? last_step : STEPS], [0, 1])}
        y={y}
        yTicks={y.ticks(3).map((value) => [value, String(value)])}
        xName="Step"
        mark={step > STEPS ? { at: STEPS, text: "questions and answers" } : undefined}
        curves={[curve("Seen text", "seen"), curve("Held back", "held_back")]}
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
      title="Train a model"
      looking="A real, tiny transformer starts from random weights. It guesses each next token of a text, and every weight is nudged towards what came."
      tries={[
        ["A text that is mostly wrong", run({ wrong: 80 })],
        [
          "What it was never told",
          () => set({ own: false, prompt: "The capital of Peru is", step: STEPS, to: 0, slow: 0 }),
        ],
        ["Nudges that are too big", run({ rate: 3, to: 60 })],
      ]}
    >
      <Controls state={state} set={set} request={request} last={state.own ? STEPS : (view?.last_step ?? STEPS + 1)} />
      <Problem>{waiting ? undefined : error}</Problem>
      {!view && waiting && <p aria-busy>Training up to this step…</p>}
      {view?.notice && <p className="small">{view.notice}</p>}
      {view && (
        <div className="training" aria-busy={waiting || playing}>
          <section className="card" aria-label="The weights">
            <h3>
              {view.knobs.length} of its {count(view.weights)} weights{" "}
              <span className="small">{playing || nudge ? "moving" : view.step === 0 ? "random" : "frozen"}</span>
            </h3>
            <Knobs
              weights={nudge && state.slow < NUDGE_STAGE ? nudge.knobs : view.knobs}
              before={state.slow >= NUDGE_STAGE ? nudge?.knobs : undefined}
            />
          </section>
          <Loss view={view} />
          <section className="card" aria-label="The embeddings">
            <h3>
              <Term means="Each token's row of 64 weights, flattened onto a plane. Words that take the same places in the text drift together.">
                Embeddings
              </Term>
            </h3>
            <WordMap words={view.map} />
          </section>
          {nudge ? <SlowStep nudge={nudge} stage={state.slow} /> : <Outputs view={view} state={state} set={set} />}
        </div>
      )}
      <Fold title="Its text, and the learning rate" name="text" startsOpen={state.own}>
        <TextChoice state={state} set={set} start={view?.text_start} />
      </Fold>
      <RealPair />
    </Lab>
  );
}
