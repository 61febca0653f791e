import "./lessons.css";

import type { ReactNode } from "react";

import { lessonApi } from "../api/lessons";
import { Problem } from "../shared/Problem";
import { useDialTable, useFeed, useModel, useShown } from "../state/server";
import { useAttempt } from "../state/useAttempt";
import { answerBefore, changePlaying, endLesson, turnLesson, useLesson } from "./player";
import { fillIn, lackingDials, report } from "./report";

/** What to say at this step, and what really happened. */
export function LessonBar(): ReactNode {
  const playing = useLesson((state) => state.playing);
  const model = useModel();
  const table = useDialTable();
  const answers = useFeed((feed) => feed.answers);
  const last = useShown();
  const { attempt, error } = useAttempt();
  const step = playing?.lesson.steps[playing.at];
  if (!playing || !step) return null;

  const { lesson, at, busy, showsFallback } = playing;
  const asks = Boolean(step.ask?.length ?? step.again);
  const happened = busy
    ? undefined
    : report(step, answers.get(playing.answers[at] ?? -1), answerBefore(playing, at, answers));
  const wentWrong = happened?.asExpected === false || playing.error !== undefined;
  async function keep(answer: number): Promise<void> {
    await lessonApi.attachFallback(lesson.name, at, answer);
    changePlaying({ lesson: (await lessonApi.list()).lessons.find(({ name }) => name === lesson.name) ?? lesson });
  }

  return (
    <section className="lesson" aria-label="The lesson" aria-busy={busy}>
      <div className="lesson-words" aria-live="polite">
        <p className="say">{fillIn(step.say, model)}</p>
        <p className="happened" data-expected={happened?.asExpected}>
          {showsFallback ? (
            <b>A stored answer from {step.fallback?.model.name}. It is not live.</b>
          ) : (
            <>
              {happened && <b>{happened.asExpected === false ? "Not as planned. " : "What happened. "}</b>}
              {happened?.text} {lackingDials(step, model, table)}
            </>
          )}
        </p>
        <Problem>{error ?? playing.error}</Problem>
      </div>
      <div className="lesson-keys">
        <span className="small">
          {lesson.title}: {at + 1} of {lesson.steps.length}
        </span>
        <div className="row">
          <button disabled={at === 0} onClick={() => turnLesson(-1)}>
            ‹ Back
          </button>
          <button className="main" title="Or Page Down, as a clicker sends" onClick={() => turnLesson(1)}>
            {at + 1 < lesson.steps.length ? "Next ›" : "Finish"}
          </button>
          <button onClick={endLesson}>Leave</button>
        </div>
        <div className="row small">
          {asks && (
            <button className="bare link" onClick={() => turnLesson(0)}>
              Run this step again
            </button>
          )}
          {step.fallback && (
            <button
              className={wentWrong ? "main" : "bare link"}
              onClick={() => changePlaying({ showsFallback: !showsFallback })}
            >
              {showsFallback ? "Back to the live wall" : "Show the stored answer"}
            </button>
          )}
          {asks && !showsFallback && (
            <button
              className="bare link keep"
              title="Saves the answer on the wall in this lesson, to show if the step fails on stage"
              disabled={!last?.ending}
              onClick={() => last && void attempt(keep(last.id))}
            >
              Keep as fallback
            </button>
          )}
        </div>
      </div>
    </section>
  );
}
