import "./lessons.css";

import type { ReactNode } from "react";

import { lessonApi } from "../api/lessons";
import { fetchNow } from "../api/transport";
import { Problem } from "../shared/Problem";
import { Words } from "../shared/Words";
import { isWhole } from "../state/feed";
import { fill, useFeed, useModel, useShown } from "../state/server";
import { dialTable } from "../state/tables";
import { useAttempt } from "../state/useAttempt";
import { useWhole } from "../state/useWhole";
import { changePlaying, endLesson, type Playing, turnLesson, useLesson } from "./player";
import { fillIn, lackingDials, report } from "./report";
import { hasOwnDials, spokenSteps, subjectOf } from "./steps";

async function keepAsFallback({ lesson, at }: Playing, answer: number): Promise<void> {
  await lessonApi.attachFallback(lesson.name, at, answer);
  const changed = (await fetchNow(lessonApi.list())).lessons.find(({ name }) => name === lesson.name);
  if (changed && useLesson.getState().playing?.lesson.name === lesson.name) changePlaying({ lesson: changed });
}

function Step({ playing }: { playing: Playing }): ReactNode {
  const { lesson, at, busy, showsFallback } = playing;
  const model = useModel();
  const table = dialTable();
  const shown = useShown();
  const subject = subjectOf(
    playing,
    useFeed((feed) => feed.answers),
    shown,
  );
  const { attempt, error } = useAttempt();
  useWhole(subject.answer, fill);
  useWhole(subject.before, fill);
  const step = lesson.steps[at];
  if (!step) return null;

  const spoken = spokenSteps(lesson);
  const number = spoken.indexOf(at) + 1;
  const asks = subject.askedAt === at;
  const known = [subject.answer, subject.before].every((answer) => !answer || isWhole(answer));
  const usual = Object.entries(table.defaults).filter(([name]) => !(name in model.engine.missing_dials));
  const ownDials = hasOwnDials(lesson, subject, Object.fromEntries(usual));
  const happened = asks && !busy && known && !subject.detour ? report(step, subject, ownDials) : undefined;
  const wentWrong = happened?.asExpected === false || playing.error !== undefined;
  return (
    <section className="lesson" aria-label="The lesson" aria-busy={busy}>
      <div className="lesson-words" aria-live="polite">
        <Words text={fillIn(step.say, model)} markdown={lesson.markdown} />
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
        {step.notes && (
          <p className="speakers-notes small" dir="auto">
            {step.notes}
          </p>
        )}
        <Problem>{error ?? playing.error}</Problem>
      </div>
      <div className="lesson-keys row">
        <button disabled={number === 1} onClick={() => turnLesson(-1)}>
          ‹ Back
        </button>
        <button className="main" title="Or Page Down, as a clicker sends" onClick={() => turnLesson(1)}>
          {number < spoken.length ? "Next ›" : "Finish"}
        </button>
        <span className="small" title={lesson.title}>
          {number} of {spoken.length}
        </span>
        <span className="row push small">
          {(asks || playing.error) && (
            <button className="bare link" onClick={() => turnLesson(0)}>
              Run again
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
              disabled={!shown?.ending}
              onClick={() => shown && void attempt(keepAsFallback(playing, shown.id))}
            >
              Keep as fallback
            </button>
          )}
          <button className="bare link" onClick={() => void endLesson()}>
            Leave
          </button>
        </span>
      </div>
    </section>
  );
}

/** What to say at this step, and what really happened. */
export function LessonBar(): ReactNode {
  const playing = useLesson((state) => state.playing);
  return playing && <Step playing={playing} />;
}
