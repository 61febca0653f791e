import { useEffect, useEffectEvent, useRef, useState } from "react";

import { api, messageOf } from "../api/client";
import type { Lesson } from "../api/lessons";
import { useWall } from "../state/context";
import type { Answer, Feed } from "../state/feed";
import { type Choices, questionFor } from "../state/useChoices";
import { useUntil } from "../state/useUntil";

export interface Playing {
  lesson: Lesson;
  at: number;
  /** The last answer of each step that has asked. */
  answers: (number | undefined)[];
  busy: boolean;
  error?: string | undefined;
  showsFallback?: boolean;
  /** The user's own, which come back afterwards. */
  choicesBefore: Choices;
}

export interface LessonPlayer {
  playing: Playing | undefined;
  start: (lesson: Lesson) => void;
  /** Past the last step, the lesson ends. */
  go: (at: number, again?: boolean) => void;
  change: (change: Partial<Playing>) => void;
  end: () => void;
}

/** The latest answer from the steps before `at` that is still on the wall. */
export function answerBefore({ answers }: Playing, at: number, feed: Feed): Answer | undefined {
  return feed.answers.get(answers.slice(0, at).findLast((id) => id !== undefined) ?? -1);
}

/** Plays a lesson on the real wall: it sets the dials that the user would, and asks as they would. */
export function useLesson(showView: (view: "chat" | "book") => void): LessonPlayer {
  const { feed, model, table, bookTable, choices, choose, leash, focus, actions } = useWall();
  const [playing, setPlaying] = useState<Playing>();
  const until = useUntil(feed);
  // Steps run one after another, so that quick clicks cannot cross. Each looks whether it is still wanted.
  const turns = useRef({ wanted: 0, queue: Promise.resolve(), answers: [] as Playing["answers"] });
  const change = (next: Partial<Playing>): void => setPlaying((before) => before && { ...before, ...next });

  /** Settings add up from the first step, whichever way this one was reached. */
  function choicesAt(lesson: Lesson, at: number): Choices {
    const usual: Choices = {
      ...choices,
      dials: table.defaults,
      seed: null,
      system: model.system_prompt ?? "",
      book: bookTable.defaults,
      thinking: false,
      startPaused: false,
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

  async function run(now: Playing, set: Choices, isWanted: () => boolean): Promise<void> {
    const step = now.lesson.steps[now.at];
    const { answers } = turns.current;
    if (!step) return;
    const earlier = await until(() => true);
    const before = step.new ? undefined : answerBefore({ ...now, answers }, now.at, earlier);
    const clears = step.new === true && earlier.answers.size > 0;
    if (clears) await api.clear();
    const { since } = await until((latest) => !clears || latest.since !== earlier.since);
    const lastAsked = now.lesson.steps.slice(0, now.at).flatMap(({ ask }) => ask ?? []);
    let parent = (step.again ? before?.parent : before?.id) ?? null;

    for (const question of step.again ? lastAsked.slice(-1) : (step.ask ?? [])) {
      if (!isWanted()) return;
      const { id } = await api.ask(questionFor(question, parent, set, model), {
        dials: set.dials,
        seed: null,
        leash: leash.usual,
        paused: false,
        delay_ms: 0,
      });
      answers[now.at] = parent = id;
      change({ answers: [...answers] });
      const untilItIs = (done: (answer: Answer) => unknown): Promise<Feed> =>
        until((latest) => latest.since !== since || [latest.answers.get(id)].some((answer) => answer && done(answer)));
      await untilItIs(({ ending }) => ending ?? !isWanted());
      if (!isWanted()) await api.stop(id);
      // A later step may need its notes, and another question would keep them waiting.
      const noted = set.book.take_notes && model.chats;
      await untilItIs(({ ending, note_trip }) => ending && (!noted || note_trip !== null || ending.stop === "error"));
    }
  }

  function play(now: Playing, again: boolean): void {
    const set = choicesAt(now.lesson, now.at);
    const turn = ++turns.current.wanted;
    const isWanted = (): boolean => turn === turns.current.wanted;
    const hasRun = !again && feed.answers.has(now.answers[now.at] ?? -1);
    choose(set);
    showView(now.lesson.steps[now.at]?.show === "book" ? "book" : "chat");
    setPlaying({ ...now, busy: true, error: undefined, showsFallback: false });
    turns.current.queue = turns.current.queue
      .then(() => (hasRun || !isWanted() ? undefined : run(now, set, isWanted)))
      .then(() => undefined, messageOf)
      .then((error) => void (isWanted() && change({ busy: false, error })));
  }

  const pointOut = useEffectEvent(() => {
    const step = playing?.lesson.steps[playing.at];
    const answer = playing && answerBefore(playing, playing.at + 1, feed);
    if (!step || !answer) return;
    const { point, show = "guesses" } = step;
    const found = point ? answer.tokens.findIndex(({ adds }) => adds.trim() && point.startsWith(adds.trim())) : -1;
    const pins = found >= 0 || show === "funnel" || show === "inside";
    focus.look({
      shown: answer.id,
      tab: show === "book" ? "notes" : show,
      whatIf: false,
      pinned: pins ? { answer: answer.id, position: Math.max(0, found) } : undefined,
    });
  });
  useEffect(() => void (playing?.busy === false && pointOut()), [playing?.busy, playing?.at]);

  function end(): void {
    ++turns.current.wanted;
    if (playing) choose(playing.choicesBefore);
    setPlaying(undefined);
  }

  return {
    playing,
    change,
    end,
    start(lesson) {
      void actions.clear().then(async (cleared) => {
        if (!cleared) return;
        await until((latest) => latest.since !== feed.since);
        turns.current.answers = [];
        play({ lesson, at: 0, answers: [], busy: true, choicesBefore: playing?.choicesBefore ?? choices }, true);
      });
    },
    go(at, again = false) {
      if (!playing || at < 0) return;
      if (at < playing.lesson.steps.length) play({ ...playing, at }, again);
      else end();
    },
  };
}
