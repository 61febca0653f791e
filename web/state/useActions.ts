import { useEffect, useRef, useState } from "react";

import { api, messageOf, type Place, type Question, type Settings, type Turn } from "../api/client";
import type { Dials, Model, Pace } from "../api/types";
import type { Answer, Feed } from "./feed";
import type { Choices } from "./useChoices";

export const SLOW_MOTION_MS = 800;

export interface Actions {
  error: string | undefined;
  dismissError: () => void;
  /** Shows a failure on the wall, and then gives undefined. */
  attempt: <Result>(work: Promise<Result>) => Promise<Result | undefined>;
  /** Stops an answer, and waits until it has ended. */
  finish: (answer: Answer | undefined) => Promise<void>;
  /** Gives the new answer's id. An unfinished `after` is stopped first. */
  ask: (
    question: string,
    after: Answer | undefined,
    dials?: Dials,
    seed?: number | null,
  ) => Promise<number | undefined>;
  askAgain: (answer: Answer) => void;
  replay: (answer: Answer) => void;
  resume: (answer: Answer) => void;
  branch: (place: Place, turn: Turn) => void;
}

export function useActions(
  feed: Feed,
  model: Model,
  choices: Choices,
  choose: (change: Partial<Choices>) => void,
): Actions {
  const [error, setError] = useState<string>();
  const awaited = useRef(new Map<number, () => void>());

  useEffect(() => {
    for (const [id, resolve] of awaited.current) {
      if (feed.answers.has(id) && !feed.answers.get(id)?.ending) continue;
      awaited.current.delete(id);
      resolve();
    }
  }, [feed]);

  async function attempt<Result>(work: Promise<Result>): Promise<Result | undefined> {
    setError(undefined);
    try {
      return await work;
    } catch (failure) {
      setError(messageOf(failure));
      return undefined;
    }
  }

  function takePace(): Pace {
    if (choices.startPaused) choose({ startPaused: false });
    return { paused: choices.startPaused, delay_ms: choices.slow ? SLOW_MOTION_MS : 0 };
  }

  function settings(dials = choices.dials, seed = choices.seed): Settings {
    return { dials, seed, ...takePace() };
  }

  function questionFor(question: string, parent: number | null): Question {
    const system = model.chats && choices.system.trim() ? choices.system : null;
    return { question, parent, system, thinking: model.thinks && choices.thinking };
  }

  async function finish(answer: Answer | undefined): Promise<void> {
    if (!answer || answer.ending) return;
    const ended = new Promise<void>((resolve) => awaited.current.set(answer.id, resolve));
    await api.stop(answer.id);
    await ended;
  }

  return {
    error,
    dismissError: () => setError(undefined),
    attempt,
    finish,
    async ask(question, after, dials, seed) {
      const parent = model.chats && after ? after.id : null;
      const asked = finish(after).then(() => api.ask(questionFor(question, parent), settings(dials, seed)));
      return (await attempt(asked))?.id;
    },
    askAgain(answer) {
      void attempt(finish(answer).then(() => api.ask(questionFor(answer.question, answer.parent), settings())));
    },
    replay({ question, parent, system, thinking, dials, seed }) {
      void attempt(api.ask({ question, parent, system, thinking }, settings(dials, seed)));
    },
    resume: (answer) => void attempt(api.resume(answer.id, takePace())),
    branch: (place, turn) => void attempt(api.branch(place, turn, settings())),
  };
}
