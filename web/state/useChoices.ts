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
  slow: boolean;
  startPaused: boolean;
}

/** The choices outlast a reload of the tab, so that a talk's set-up does too. */
export function useChoices(
  table: DialTable,
  bookTable: BookTable,
  model: Model,
): [Choices, (change: Partial<Choices>) => void] {
  const key = `choices for ${model.name}`; // Token ids mean nothing to another model.
  const [choices, setChoices] = useState<Choices>(() => {
    const kept = JSON.parse(sessionStorage.getItem(key) ?? "{}") as Partial<Choices>;
    const book = { ...bookTable.defaults, take_notes: true };
    const usual = { seed: null, system: model.system_prompt ?? "", thinking: false, slow: false, startPaused: false };
    return { ...usual, book, ...kept, dials: { ...table.defaults, ...kept.dials } };
  });
  const choose = (change: Partial<Choices>): void =>
    setChoices((before) => {
      const after = { ...before, ...change };
      sessionStorage.setItem(key, JSON.stringify(after));
      return after;
    });
  return [choices, choose];
}

export function questionFor(question: string, parent: number | null, choices: Choices, model: Model): Question {
  return {
    question,
    parent: model.chats ? parent : null,
    system: model.chats && choices.system.trim() ? choices.system : null,
    thinking: model.thinks && choices.thinking,
    book: choices.book,
  };
}
