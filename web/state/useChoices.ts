import { useState } from "react";

import type { BookTable, Setup } from "../api/book";
import type { Question } from "../api/client";
import type { Dials, DialTable, Model } from "../api/types";

/** What the user has set for the next answer. */
export interface Choices {
  dials: Dials;
  seed: number | null;
  system: string;
  book: Setup;
  thinking: boolean;
  /** In a roleplay, answers show as prose. */
  reading: boolean;
  slow: boolean;
  startPaused: boolean;
}

export type Choose = (change: Partial<Choices> | ((now: Choices) => Partial<Choices>)) => void;

const KEY = "choices";

/** Token ids mean nothing to another model. */
export function dialsFor(dials: Dials): Dials {
  return { ...dials, logit_bias: {}, banned_tokens: [] };
}

/** The choices outlast a reload of the tab and a switch of models, so that a talk's set-up does too. */
export function useChoices(table: DialTable, bookTable: BookTable, model: Model): [Choices, Choose] {
  const [kept, setKept] = useState(
    () => JSON.parse(sessionStorage.getItem(KEY) ?? "{}") as Partial<Choices> & { model?: string },
  );
  const forThisModel = (from: typeof kept): Choices => {
    const dials = { ...table.defaults, ...from.dials };
    const usual = {
      seed: null,
      system: model.system_prompt ?? "",
      thinking: false,
      reading: false,
      slow: false,
      startPaused: false,
    };
    const book = { ...bookTable.defaults, take_notes: true };
    return { ...usual, book, ...from, dials: from.model === model.source ? dials : dialsFor(dials) };
  };
  const choose: Choose = (change) =>
    setKept((before) => {
      const now = forThisModel(before);
      const after = {
        ...before,
        dials: now.dials,
        ...(typeof change === "function" ? change(now) : change),
        model: model.source,
      };
      sessionStorage.setItem(KEY, JSON.stringify(after));
      return after;
    });
  return [forThisModel(kept), choose];
}

export function questionFor(question: string, parent: number | null, choices: Choices, model: Model): Question {
  return {
    question,
    parent: model.chats ? parent : null,
    system: model.chats && choices.system.trim() ? choices.system : null,
    thinking: model.thinks && choices.thinking,
    book: model.chats ? choices.book : { context: choices.book.context, answer_room: choices.book.answer_room },
  };
}
