// What follows from a lesson's steps: their settings, their questions, and which answers each is about.
import type { Lesson, LessonStep } from "../api/lessons";
import type { Dials } from "../api/types";
import { type Address, parseAddress, START } from "../state/address";
import type { Answer, Answers } from "../state/feed";
import { sharedLength } from "../state/tree";

/** A step of a lesson, and the last answer that each step has got. */
export interface Progress {
  lesson: Lesson;
  at: number;
  answers: (number | null)[];
}

/** The step that began the conversation in which step `at` stands. */
export function firstStepOf({ steps }: Lesson, at: number): number {
  return steps.findLastIndex((step, index) => index === 0 || (index <= at && step.new));
}

export function questionsOf({ steps }: Lesson, at: number): string[] {
  const asked = (step: LessonStep | undefined): string[] => step?.ask ?? [];
  return steps[at]?.again ? steps.slice(0, at).flatMap(asked).slice(-1) : asked(steps[at]);
}

/** Whether a step asks in the place of the answer before, so that the two can be compared. */
export const asksBeside = (step: LessonStep | undefined): boolean => Boolean(step?.again || step?.beside);

/** The steps at which a clicker stops. The silent ones only prepare them. */
export const spokenSteps = ({ steps }: Pick<Lesson, "steps">): number[] =>
  [...steps.keys()].filter((at) => !steps[at]?.silent);

/** What a step shows. In it, an answer goes by the number of the step that asked for it. */
export function addressOf(step: LessonStep | undefined): Address {
  const { open, show } = step ?? {};
  const address = open
    ? parseAddress(open)
    : { ...START, view: show === "book" ? ("book" as const) : ("chat" as const) };
  return show ? { ...address, tab: show === "book" ? "notes" : show === "why" ? "without" : show } : address;
}

type Settings = Pick<LessonStep, "dials" | "book" | "system" | "seed" | "raw" | "thinking" | "model">;

/** Settings add up from the first step, whichever way this one was reached. */
export function settingsAt({ steps }: Lesson, at: number): Settings {
  return steps
    .slice(0, at + 1)
    .reduce<Settings>(
      (sum, step) => ({ ...sum, ...step, dials: { ...sum.dials, ...step.dials }, book: { ...sum.book, ...step.book } }),
      {},
    );
}

/** The models that a lesson runs besides the presenter's own. */
export const modelsOf = ({ steps }: Lesson): string[] => [...new Set(steps.flatMap(({ model }) => model || []))];

/** A step's last answer. After New conversation its id may belong to another answer, so the question is checked. */
export function answerOf({ lesson, answers }: Progress, at: number, all: Answers): Answer | undefined {
  const answer = all.get(answers[at] ?? -1);
  return answer && questionsOf(lesson, at).includes(answer.question) ? answer : undefined;
}

/** The step whose answer ends the chat at step `at`, or -1. An experiment leaves the chat alone. */
export function lastAsking(lesson: Lesson, at: number): number {
  for (let index = at; index >= Math.max(0, firstStepOf(lesson, at)); --index) {
    const { aside, follows } = lesson.steps[index] ?? {};
    const asks = questionsOf(lesson, index).length > 0;
    if (asks ? !aside : follows !== undefined) return asks ? index : (follows ?? 0) - 1;
  }
  return -1;
}

/** The answer that step `at` follows, or stands beside. */
export function answerBefore(progress: Progress, at: number, all: Answers): Answer | undefined {
  const { follows } = progress.lesson.steps[at] ?? {};
  if (follows !== undefined) return answerOf(progress, follows - 1, all);
  const begins = firstStepOf(progress.lesson, at) === at;
  return begins ? undefined : answerOf(progress, lastAsking(progress.lesson, at - 1), all);
}

export interface Subject {
  /** The step that asked for it, or -1 if none has asked yet. */
  askedAt: number;
  answer: Answer | undefined;
  /** The answer of the step before, by which `expect` judges it. */
  before: Answer | undefined;
  /** The same, if the two stand side by side. */
  other: Answer | undefined;
  /** What the wall shows in its place: the presenter's own question, or a branch. */
  detour: Answer | undefined;
}

/** What the present step talks about. If the presenter has asked its question again, that is the newer answer. */
export function subjectOf(progress: Progress, all: Answers, shown: Answer | undefined): Subject {
  const { lesson, at } = progress;
  const askedAt = lastAsking(lesson, at);
  const own = answerOf(progress, askedAt, all);
  const added = shown && !progress.answers.includes(shown.id) ? shown : undefined;
  const askedAgain =
    own && added && !added.fork && added.id > own.id && added.parent === own.parent && added.question === own.question;
  const before = answerBefore(progress, askedAt, all);
  const other = asksBeside(lesson.steps[askedAt]) ? before : undefined;
  return { askedAt, answer: askedAgain ? added : own, before, other, detour: askedAgain ? undefined : added };
}

/** Whether the presenter had moved a dial for an answer that this step judges. `usual` holds the dials to look at. */
export function hasOwnDials(lesson: Lesson, { askedAt, answer, other }: Subject, usual: Dials): boolean {
  const strays = (written: Answer | undefined, at: number): boolean => {
    const { dials } = settingsAt(lesson, at);
    return Object.entries(written?.dials ?? {}).some(
      ([name, value]) => name in usual && typeof value === "number" && value !== (dials?.[name] ?? usual[name]),
    );
  };
  return strays(answer, askedAt) || strays(other, lastAsking(lesson, askedAt - 1));
}

/** The token in which a word begins, however the model cut that word up. */
function tokenStarting(word: string, { tokens }: Answer): number | undefined {
  const pieces = tokens.map(({ adds }) => adds.toLowerCase());
  let offset = pieces.join("").indexOf(word.trim().toLowerCase());
  return offset < 0 ? undefined : pieces.findIndex((piece) => (offset -= piece.length) < 0);
}

/** The step's word, or else where two answers to one question part. With neither, the wall chooses. */
export function tokenToPointAt(
  { point, token }: LessonStep,
  answer: Answer,
  other: Answer | undefined,
): number | undefined {
  if (token !== undefined && token <= answer.tokens.length) return token - 1;
  const named = point ? tokenStarting(point, answer) : undefined;
  if (named !== undefined || other?.question !== answer.question) return named;
  const shared = sharedLength(answer, other);
  return shared < Math.min(answer.tokens.length, other.tokens.length) ? shared : undefined;
}
