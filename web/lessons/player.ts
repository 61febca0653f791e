// Plays a lesson on the real wall: it sets the dials that the user would, and asks as they would.
import { create } from "zustand";

import { api, messageOf } from "../api/client";
import type { Lesson, LessonStep } from "../api/lessons";
import * as actions from "../state/actions";
import type { Answer, Answers, Feed } from "../state/feed";
import { currentLeashes } from "../state/lists";
import { goTo, look } from "../state/looking";
import { bookTable, currentModel, dialTable, untilFeed, useFeed } from "../state/server";
import { changeSetup, currentSetup, type SetupState } from "../state/setup";

export interface Playing {
  lesson: Lesson;
  at: number;
  /** The last answer of each step that has asked. */
  answers: (number | undefined)[];
  busy: boolean;
  error?: string | undefined;
  showsFallback?: boolean;
  /** The user's own, which come back afterwards. */
  setupBefore: SetupState;
}

export const useLesson = create<{ playing: Playing | undefined }>(() => ({ playing: undefined }));

// Steps run one after another, so that quick clicks cannot cross. Each looks whether it is still wanted.
const turns = { wanted: 0, queue: Promise.resolve(), answers: [] as Playing["answers"] };

export function changePlaying(change: Partial<Playing>): void {
  useLesson.setState(({ playing }) => ({ playing: playing && { ...playing, ...change } }));
}

/** The stored answer that stands in for the live wall, if one does. */
export function fallbackOf({ playing }: { playing: Playing | undefined }): LessonStep["fallback"] {
  return playing?.showsFallback ? playing.lesson.steps[playing.at]?.fallback : undefined;
}

/** The latest answer from the steps before `at` that is still on the wall. */
export function answerBefore({ answers }: Playing, at: number, all: Answers): Answer | undefined {
  return all.get(answers.slice(0, at).findLast((id) => id !== undefined) ?? -1);
}

/** Settings add up from the first step, whichever way this one was reached. */
function setupAt(lesson: Lesson, at: number): SetupState {
  const usual: SetupState = {
    ...currentSetup(),
    dials: dialTable().defaults,
    seed: null,
    system: currentModel().system_prompt ?? "",
    book: bookTable().defaults,
    thinking: false,
  };
  return lesson.steps.slice(0, at + 1).reduce(
    (sum, step) => ({
      ...sum,
      system: step.system ?? sum.system,
      dials: { ...sum.dials, ...step.dials },
      book: { ...sum.book, ...step.book },
    }),
    usual,
  );
}

async function run(now: Playing, set: SetupState, isWanted: () => boolean): Promise<void> {
  const step = now.lesson.steps[now.at];
  const { answers } = turns;
  const model = currentModel();
  if (!step) return;
  const earlier = useFeed.getState();
  const before = step.new ? undefined : answerBefore({ ...now, answers }, now.at, earlier.answers);
  const clears = step.new === true && earlier.answers.size > 0;
  if (clears) await api.clear();
  const { since } = await untilFeed((latest) => !clears || latest.since !== earlier.since);
  const lastAsked = now.lesson.steps.slice(0, now.at).flatMap(({ ask }) => ask ?? []);
  let parent = (step.again ? before?.parent : before?.id) ?? null;

  for (const question of step.again ? lastAsked.slice(-1) : (step.ask ?? [])) {
    if (!isWanted()) return;
    const { id } = await api.ask({
      question,
      parent,
      system: set.system,
      book: set.book,
      dials: set.dials,
      seed: null,
      leash: currentLeashes().usual,
      paused: false,
      delay_ms: 0,
    });
    answers[now.at] = parent = id;
    changePlaying({ answers: [...answers] });
    const untilItIs = (done: (answer: Answer) => unknown): Promise<Feed> =>
      untilFeed(
        (latest) => latest.since !== since || [latest.answers.get(id)].some((answer) => answer && done(answer)),
      );
    await untilItIs(({ ending }) => ending ?? !isWanted());
    if (!isWanted()) await api.stop(id);
    // A later step may need its notes, and another question would keep them waiting.
    const noted = set.book.take_notes && model.chats;
    await untilItIs(({ ending, note_trip }) => ending && (!noted || note_trip !== null || ending.stop === "error"));
  }
}

function pointOut(): void {
  const { playing } = useLesson.getState();
  const step = playing?.lesson.steps[playing.at];
  const answer = playing && answerBefore(playing, playing.at + 1, useFeed.getState().answers);
  if (!step || !answer) return;
  const { point, show = "guesses" } = step;
  const found = point ? answer.tokens.findIndex(({ adds }) => adds.trim() && point.startsWith(adds.trim())) : -1;
  const pins = found >= 0 || show === "funnel" || show === "inside";
  void actions.show(answer.id);
  look({
    tab: show === "book" ? "notes" : show,
    whatIf: false,
    pinned: pins ? { answer: answer.id, position: Math.max(0, found) } : undefined,
  });
}

function play(now: Playing, again: boolean): void {
  const set = setupAt(now.lesson, now.at);
  const turn = ++turns.wanted;
  const isWanted = (): boolean => turn === turns.wanted;
  const hasRun = !again && useFeed.getState().answers.has(now.answers[now.at] ?? -1);
  changeSetup(set);
  goTo(now.lesson.steps[now.at]?.show === "book" ? "book" : "chat");
  useLesson.setState({ playing: { ...now, busy: true, error: undefined, showsFallback: false } });
  turns.queue = turns.queue
    .then(() => (hasRun || !isWanted() ? undefined : run(now, set, isWanted)))
    .then(() => undefined, messageOf)
    .then((error) => {
      if (!isWanted()) return;
      changePlaying({ busy: false, error });
      pointOut();
    });
}

export async function startLesson(lesson: Lesson): Promise<void> {
  if (!(await actions.clear())) return;
  turns.answers = [];
  const setupBefore = useLesson.getState().playing?.setupBefore ?? currentSetup();
  play({ lesson, at: 0, answers: [], busy: true, setupBefore }, true);
}

export function endLesson(): void {
  const { playing } = useLesson.getState();
  ++turns.wanted;
  if (playing) changeSetup(playing.setupBefore);
  useLesson.setState({ playing: undefined });
}

/** Goes a step on or back, or with 0 runs this step again. Past the last step, the lesson ends. */
export function turnLesson(by: 1 | 0 | -1): void {
  const { playing } = useLesson.getState();
  if (!playing || playing.at + by < 0) return;
  if (playing.at + by < playing.lesson.steps.length) play({ ...playing, at: playing.at + by }, by === 0);
  else endLesson();
}
