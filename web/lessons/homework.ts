// A homework's steps: the student predicts, sees the result, and explains. Each becomes a finding of the report.
import { t } from "@lingui/core/macro";

import { type Finding, findingsApi, type NewFinding } from "../api/findings";
import type { Lesson, LessonStep } from "../api/lessons";
import { fetchNow } from "../api/transport";
import { keep, recall } from "../device/storage";
import { findingOf, useSource } from "../findings/source";
import { asWritten } from "../language/sentences";
import { changingLists } from "../state/lists";
import { type Progress, spokenSteps } from "./steps";

/** What the student has handed in so far, by the step's number from 1. */
export type Done = Record<number, { prediction: string; words: string }>;

export interface Homework extends Progress {
  done?: Done;
}

const DRAFT = "explanation being typed";

export const isExercise = (step: LessonStep | undefined): boolean => Boolean(step?.predict ?? step?.explain);
export const isHomework = ({ steps }: Lesson): boolean => steps.some(isExercise);

/** Under which heading a lesson is listed. */
export const kindOf = (lesson: Lesson): "homework" | "questions" | "" =>
  isHomework(lesson) ? "homework" : lesson.asked_as ? "questions" : "";

export const awaitsPrediction = ({ lesson, at, done }: Homework): boolean =>
  Boolean(lesson.steps[at]?.predict) && !done?.[at + 1];

export async function fetchDone(lesson: Lesson): Promise<Done> {
  const { findings } = isHomework(lesson) ? await fetchNow(findingsApi.inHand()) : { findings: [] };
  const entry = ({ exercise, words = "" }: Finding): [number, Done[number]][] =>
    exercise ? [[exercise.step, { prediction: exercise.prediction, words }]] : [];
  return Object.fromEntries(findings.flatMap(entry));
}

const draftKey = ({ lesson, at }: Progress): string => `${DRAFT} ${lesson.name} ${at}`;

/** The tab keeps it through a reload, until it is in the report. */
export const explanationOf = (homework: Homework): string =>
  recall("sessionStorage", draftKey(homework)) || (homework.done?.[homework.at + 1]?.words ?? "");
export const keepExplanation = (progress: Progress, words: string): void =>
  keep("sessionStorage", draftKey(progress), words);

async function handIn({ lesson, at }: Progress, prediction: string, result: Partial<NewFinding>): Promise<Done> {
  const { predict = "", explain = "" } = lesson.steps[at] ?? {};
  const exercise = { step: at + 1, predict: asWritten(predict), prediction, explain: asWritten(explain) };
  const title = t({ message: `Step ${spokenSteps(lesson).indexOf(at) + 1}`, context: "of a lesson" });
  await changingLists(
    findingsApi.add(
      { ...result, title: result.title ? `${title}: ${result.title}` : title, exercise },
      asWritten(lesson.title),
    ),
  );
  return fetchDone(lesson);
}

export const handInPrediction = (progress: Progress, prediction: string): Promise<Done> =>
  handIn(progress, prediction, {});

/** Keeps the view as it is now, with the student's words. */
export async function handInResult(homework: Homework): Promise<Done> {
  const { source } = useSource.getState();
  const result = source && (await findingOf(source));
  const done = await handIn(homework, "", { ...result, words: explanationOf(homework) });
  keepExplanation(homework, "");
  return done;
}
