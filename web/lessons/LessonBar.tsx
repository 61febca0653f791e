import "./lessons.css";

import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ReactNode } from "react";

import { lessonApi } from "../api/lessons";
import { fetchNow } from "../api/transport";
import { asWritten } from "../language/sentences";
import { Problem } from "../shared/Problem";
import { Words } from "../shared/Words";
import { isWhole } from "../state/feed";
import { useFinder } from "../state/questions";
import { fill, useFeed, useModel, useShown } from "../state/server";
import { dialTable } from "../state/tables";
import { useAttempt } from "../state/useAttempt";
import { useWhole } from "../state/useWhole";
import { Explain } from "./Exercise";
import { isExercise, isHomework } from "./homework";
import { changePlaying, leaveLesson, type Playing, turnLesson, useLesson } from "./player";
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
  const interrupts = useFeed((feed) => feed.lesson?.back !== undefined);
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
    <section className="lesson" aria-label={t`The lesson`} aria-busy={busy}>
      <div className="lesson-words" aria-live="polite">
        <Words text={fillIn(asWritten(step.say), model)} markdown={lesson.markdown} />
        <p className="happened" data-expected={happened?.asExpected}>
          {showsFallback ? (
            <b>
              <Trans>A stored answer from {step.fallback?.model.name}. It is not live.</Trans>
            </b>
          ) : (
            <>
              {happened && <b>{happened.asExpected === false ? t`Not as planned. ` : t`What happened. `}</b>}
              {happened?.text} {lackingDials(step, model, table)}
            </>
          )}
        </p>
        {step.notes && (
          <p className="speakers-notes small" dir="auto">
            {asWritten(step.notes)}
          </p>
        )}
        {step.larger && (
          <p className="larger small" dir="auto">
            <b>{t`A large model:`}</b> {asWritten(step.larger)}
          </p>
        )}
        {isExercise(step) && <Explain key={at} playing={playing} />}
        <Problem>{error ?? playing.error}</Problem>
      </div>
      <div className="lesson-keys row">
        <button disabled={number === 1} onClick={() => turnLesson(-1)}>{t`‹ Back`}</button>
        <button className="main" title={t`Or Page Down, as a clicker sends`} onClick={() => turnLesson(1)}>
          {number < spoken.length ? t`Next ›` : interrupts ? t`Back to the talk` : t`Finish`}
        </button>
        <span className="small" title={asWritten(lesson.title)}>
          {t`${number} of ${spoken.length}`}
        </span>
        <span className="row push small">
          {(asks || playing.error) && (
            <button className="bare link" onClick={() => turnLesson(0)}>{t`Run again`}</button>
          )}
          {step.fallback && (
            <button
              className={wentWrong ? "main" : "bare link"}
              onClick={() => changePlaying({ showsFallback: !showsFallback })}
            >
              {showsFallback ? t`Back to the live wall` : t`Show the stored answer`}
            </button>
          )}
          {asks && !showsFallback && !isHomework(lesson) && (
            <button
              className="bare link keep"
              title={t`Saves the answer on the wall in this lesson, to show if the step fails on stage`}
              disabled={!shown?.ending}
              onClick={() => shown && void attempt(keepAsFallback(playing, shown.id))}
            >{t`Keep as fallback`}</button>
          )}
          {!isHomework(lesson) && (
            <button
              className="bare link"
              title={t`Finds a short demonstration. Or press /`}
              onClick={() => useFinder.setState({ typed: "" })}
            >{t`Questions`}</button>
          )}
          <button className="bare link" onClick={leaveLesson}>{t`Leave`}</button>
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
