import { useState } from "react";

import type { Dials, DialTable } from "../api/types";

/** What the user has set for the next answer. */
export interface Choices {
  dials: Dials;
  seed: number | null;
  system: string;
  thinking: boolean;
  slow: boolean;
  startPaused: boolean;
}

const KEY = "seeit-choices";
const SYSTEM_PROMPT = "You are a helpful assistant. Keep it short.";

/** The choices outlast a reload of the tab, so that a talk's set-up does too. */
export function useChoices(table: DialTable): [Choices, (change: Partial<Choices>) => void] {
  const [choices, setChoices] = useState<Choices>(() => {
    const kept = JSON.parse(sessionStorage.getItem(KEY) ?? "{}") as Partial<Choices>;
    const usual = { seed: null, system: SYSTEM_PROMPT, thinking: false, slow: false, startPaused: false };
    return { ...usual, ...kept, dials: { ...table.defaults, ...kept.dials } };
  });
  const choose = (change: Partial<Choices>): void =>
    setChoices((before) => {
      const after = { ...before, ...change };
      sessionStorage.setItem(KEY, JSON.stringify(after));
      return after;
    });
  return [choices, choose];
}
