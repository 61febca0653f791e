// Finds the demonstration that answers a question from the room, by the words that its lesson lists.
import { create } from "zustand";

import type { Lesson } from "../api/lessons";
import { asWritten } from "../language/sentences";

/** What is typed in the finder. Unset, the finder is shut. */
export const useFinder = create<{ typed: string | undefined }>(() => ({ typed: undefined }));

/** Lower case, with no accents or punctuation, and with a space before each word. */
const plainly = (text: string): string =>
  ` ${text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, "")
    .replace(/[^\p{L}\p{N}+*×]+/gu, " ")
    .trim()}`;

/** A longer cue says more. One in Latin letters must start a word, so that "sum" is not found in "assume". */
function scoreOf({ asked_as }: Lesson, question: string): number {
  const cues = new Set(`${asked_as},${asWritten(asked_as)}`.split(/[,，、]/).map(plainly));
  const isIn = (cue: string): boolean => cue.length > 1 && question.includes(/^ [a-z]/.test(cue) ? cue : cue.slice(1));
  return [...cues].filter(isIn).reduce((sum, cue) => sum + new TextEncoder().encode(cue).length, 0);
}

/** The demonstrations that a whole question is about, best first. */
export function demonstrationsFor(lessons: Lesson[], question: string): Lesson[] {
  const scored = lessons.map((lesson) => ({ lesson, score: scoreOf(lesson, `${plainly(question)} `) }));
  return scored
    .filter(({ score }) => score > 0)
    .toSorted((a, b) => b.score - a.score)
    .map(({ lesson }) => lesson);
}

/** The same while it is being typed, when the start of a word has to do. */
export function demonstrationsAsTyped(lessons: Lesson[], typed: string): Lesson[] {
  const start = /^ [a-z]/.test(plainly(typed)) ? plainly(typed) : plainly(typed).slice(1);
  const holdsIt = ({ title, asked_as }: Lesson): boolean =>
    asked_as !== "" && plainly([title, asked_as].flatMap((text) => [text, asWritten(text)]).join(" ")).includes(start);
  return [...new Set([...demonstrationsFor(lessons, typed), ...lessons.filter(holdsIt)])];
}
