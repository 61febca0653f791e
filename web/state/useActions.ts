import { api, type Place, type Settings, type Turn } from "../api/client";
import { libraryApi } from "../api/library";
import type { Dials, Leash, Model, Pace } from "../api/types";
import type { Answer, Feed } from "./feed";
import { type Attempts, useAttempt } from "./useAttempt";
import { type Choices, questionFor } from "./useChoices";
import { useUntil } from "./useUntil";

export const SLOW_MOTION_MS = 800;
const LEAST_LOOP_PENALTY = 1.2;

export interface Actions extends Attempts {
  /** Stops an answer, and waits until it has ended. */
  finish: (answer: Answer | undefined) => Promise<void>;
  /** Gives the new answer's id. An unfinished `after` is stopped first. */
  ask: (question: string, after: Answer | undefined) => Promise<number | undefined>;
  /** With no notes taken, and no history unless it is asked `beside` an answer. */
  askAside: (question: string, dials: Dials, seed: number, beside?: Answer) => Promise<number | undefined>;
  /** As a new branch beside `answer`, with its question or another. */
  askAgain: (answer: Answer, question?: string) => Promise<number | undefined>;
  /** Puts `text` beside an answer, with the odds that the model gives its tokens. */
  score: (answer: Answer, text: string) => Promise<number | undefined>;
  retryWithPenalty: (answer: Answer) => void;
  repeat: (answer: Answer) => void;
  resume: (answer: Answer) => void;
  branch: (place: Place, turn: Turn) => Promise<number | undefined>;
  /** Both give false if the conversation on the wall stays. */
  clear: () => Promise<boolean>;
  open: (conversation: number) => Promise<boolean>;
}

export function useActions(
  feed: Feed,
  model: Model,
  choices: Choices,
  choose: (change: Partial<Choices>) => void,
  leash: Leash,
): Actions {
  const attempts = useAttempt();
  const { attempt } = attempts;
  const until = useUntil(feed);

  function takePace(): Pace {
    if (choices.startPaused) choose({ startPaused: false });
    return { paused: choices.startPaused, delay_ms: choices.slow ? SLOW_MOTION_MS : 0 };
  }

  function settings(dials = choices.dials, seed = choices.seed): Settings {
    return { dials, seed, leash, ...takePace() };
  }

  async function finish(answer: Answer | undefined): Promise<void> {
    if (!answer || answer.ending) return;
    await api.stop(answer.id);
    await until(({ answers }) => !answers.has(answer.id) || answers.get(answer.id)?.ending !== undefined);
  }

  const idOf = async (asked: Promise<{ id: number }>): Promise<number | undefined> => (await attempt(asked))?.id;
  const ask = (question: string, parent: number | null, how: Settings): Promise<{ id: number }> =>
    api.ask(questionFor(question, parent, choices, model), how);

  // A client's request has a book of its own, which only a branch keeps. A seed of -1 is a new one.
  const again = (answer: Answer, question: string, how: Settings): Promise<{ id: number }> =>
    answer.origin?.from === "client"
      ? api.branch({ answer: answer.id, position: 0 }, {}, { ...how, seed: how.seed ?? -1 })
      : ask(question, answer.parent, how);

  const mayLeave = (): boolean =>
    !feed.storage.problem || confirm("This conversation could not be saved. Leave it, and lose what is unsaved?");

  /** The book comes back as the conversation last had it. */
  async function open(conversation: number): Promise<boolean> {
    const { newest } = await libraryApi.open(conversation);
    if (newest === null) return true;
    const { book, system, thinking, model: writer, origin } = await api.answer(newest);
    if (model.chats && origin?.from !== "client" && (system !== null || writer.name === model.name || book.play))
      choose({ book: { ...book, inserts: [] }, system: system ?? "", thinking, reading: Boolean(book.play) });
    return true;
  }

  return {
    ...attempts,
    finish,
    ask: (question, after) => idOf(finish(after).then(() => ask(question, after?.id ?? null, settings()))),
    askAside(question, dials, seed, beside) {
      if (beside?.origin?.from === "client") return idOf(again(beside, question, settings(dials, seed)));
      const aside = { ...choices, book: { ...choices.book, take_notes: false } };
      return idOf(api.ask(questionFor(question, beside?.parent ?? null, aside, model), settings(dials, seed)));
    },
    askAgain: (answer, question = answer.question) =>
      idOf(finish(answer).then(() => again(answer, question, settings()))),
    score: (answer, text) =>
      idOf(
        answer.origin?.from === "sillytavern"
          ? api.ask({ ...questionFor(answer.question, answer.parent, choices, model), text }, settings())
          : api.branch({ answer: answer.id, position: 0 }, { text, ends: model.chats, goes_on: false }, settings()),
      ),
    retryWithPenalty({ question, parent, dials, seed }) {
      const repeat_penalty = Math.max(LEAST_LOOP_PENALTY, Math.round(10 * Number(dials.repeat_penalty ?? 1) + 1) / 10);
      void attempt(ask(question, parent, settings({ ...dials, repeat_penalty }, seed)));
    },
    repeat: (answer) => void attempt(api.repeat(answer.id, takePace())),
    resume: (answer) => void attempt(api.resume(answer.id, takePace())),
    branch: (place, turn) => idOf(api.branch(place, turn, settings())),
    clear: async () => mayLeave() && (await attempt(api.clear())) !== undefined,
    open: async (conversation) => mayLeave() && (await attempt(open(conversation))) === true,
  };
}
