// Lessons. docs/lessons.md describes each field.
import type { Setup } from "./book";
import { call, download, upload } from "./client";
import type { Dials, WholeAnswer } from "./types";

export interface Expectation {
  that: "same" | "different" | "loop" | "no_loop" | "says" | "lacks" | "surer" | "less_sure";
  words?: string[];
  then: string;
  else: string;
}

export interface LessonStep {
  say: string;
  new?: boolean;
  dials?: Dials;
  system?: string;
  book?: Partial<Setup>;
  ask?: string[];
  again?: boolean;
  show?: "guesses" | "funnel" | "inside" | "notes" | "book";
  point?: string;
  expect?: Expectation;
  fallback?: WholeAnswer;
}

export interface Lesson {
  name: string;
  title: string;
  about: string;
  needs_chat: boolean;
  own: boolean;
  built_in: boolean;
  steps: LessonStep[];
}

export const lessonApi = {
  list: (): Promise<{ lessons: Lesson[]; problems: string[]; folder: string }> => call("lessons"),
  add: (file: Blob): Promise<unknown> => upload("lessons", file),
  download: (name: string): Promise<void> => download(name, "lessons/file", { name }),
  attachFallback: (name: string, step: number, answer: number): Promise<unknown> =>
    call("lessons/fallback", { name, step, answer }),
  remove: (name: string): Promise<unknown> => call("lessons/delete", { name }),
};
