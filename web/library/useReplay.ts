import { t } from "@lingui/core/macro";
import { useEffect, useState } from "react";

import { type Answer, type Answers, isWhole } from "../state/feed";

export const SPEEDS = [
  [800, t`Slow`],
  [150, t({ message: "Reading", context: "speed" })],
  [0, t`As written`],
] as const;

export interface Replay {
  /** The answers, with the one that is being replayed cut to what has been shown. */
  shown: Answers;
  /** The answer that is part-way through its replay, if one is. */
  playing: Answer | undefined;
  /** The id of the answer that was replayed last. */
  played: number | undefined;
  paused: boolean;
  delay: number;
  play: (answer: Answer) => void;
  setPaused: (paused: boolean) => void;
  setDelay: (milliseconds: number) => void;
  step: () => void;
  finish: () => void;
  forget: () => void;
}

/** Shows a stored answer's tokens again one by one. Nothing is computed. */
export function useReplay(answers: Answers): Replay {
  const [place, setPlace] = useState<{ id: number; tokens: number }>();
  const [paused, setPaused] = useState(false);
  const [delay, setDelay] = useState<number>(SPEEDS[1][0]);
  const whole = place && answers.get(place.id);
  const playing =
    whole && isWhole(whole) && place.tokens < whole.length
      ? { ...whole, tokens: whole.tokens.slice(0, place.tokens), length: place.tokens, ending: undefined }
      : undefined;
  const advance = (): void => setPlace((before) => before && { ...before, tokens: before.tokens + 1 });

  const running = playing !== undefined && !paused;
  const interval = delay || 1000 / (whole?.timing?.tokens_per_second ?? 20);
  useEffect(() => {
    if (!running) return undefined;
    const timer = setInterval(advance, interval);
    return () => clearInterval(timer);
  }, [running, interval]);

  return {
    shown: playing ? new Map(answers).set(playing.id, playing) : answers,
    playing,
    played: place?.id,
    paused,
    delay,
    play({ id }) {
      setPlace({ id, tokens: 1 });
      setPaused(false);
    },
    setPaused,
    setDelay,
    step() {
      setPaused(true);
      advance();
    },
    finish: () => setPlace(place && { ...place, tokens: Infinity }),
    forget: () => setPlace(undefined),
  };
}
