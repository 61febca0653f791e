import { useEffect, useEffectEvent } from "react";

import { trainingApi, type TrainRequest, type TrainView } from "../../api/training";
import type { Linked } from "../../state/useDetail";
import { type LatestReply, useReply } from "../../state/useReply";

export const STEPS = 400;
const FRAME_MS = 130;

export const USUAL = {
  step: 0,
  /** It trains for as long as `step` is less than this. */
  to: 0,
  /** How much of a slow step has been shown, from 1. */
  slow: 0,
  wrong: 30,
  rate: 0.004,
  seed: 0,
  prompt: "The cow eats",
  question: "What is the capital of Japan?",
  own: false,
  text: "",
  /** The sentences that were added to the text, one on each line. */
  sentences: "",
};

export type Chosen = Pick<Linked<typeof USUAL>, "state" | "set">;

export const sentencesIn = ({ sentences }: typeof USUAL): string[] => sentences.split("\n").filter(Boolean);

export function requestFor(state: typeof USUAL): TrainRequest {
  const { step, slow, wrong, rate, seed, prompt, question, own, text } = state;
  const plan = {
    text: own ? text : null,
    sentences: sentencesIn(state),
    false_percent: wrong,
    learning_rate: rate,
    seed,
  };
  return { ...plan, steps: STEPS, step, prompt, question, slowly: slow > 0 };
}

/** Most is learned early, so the first steps are shown one by one, and later ones in growing strides. */
function nextStep(step: number, to: number): number {
  const intoPhase = step < STEPS ? step : step - STEPS;
  return Math.min(to, step + Math.max(1, Math.round(intoPhase / 20)));
}

export interface Training extends LatestReply<TrainRequest, TrainView> {
  request: TrainRequest;
}

/** The server could do it all in two seconds. This paces it so that a room can follow. */
export function useTraining({ state, set }: Chosen): Training {
  const { step, to } = state;
  const request = requestFor(state);
  const latest = useReply(request, trainingApi.look);
  const goesOn = step < to && !latest.waiting && latest.reply !== undefined;
  const advance = useEffectEvent(() => set({ step: nextStep(step, to) }));
  useEffect(() => {
    const timer = goesOn ? setTimeout(advance, FRAME_MS) : undefined;
    return () => clearTimeout(timer);
  }, [goesOn, step]);
  return { ...latest, request };
}
