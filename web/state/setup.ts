// The set-up: all that the next answer is written with.
import { create } from "zustand";

import type { Setup } from "../api/book";
import type { Question } from "../api/client";
import type { Dials, Model } from "../api/types";
import { look } from "./looking";
import { modelOf, useFeed, useTables } from "./server";

export interface SetupState {
  dials: Dials;
  seed: number | null;
  system: string;
  book: Setup;
  thinking: boolean;
  /** In a roleplay, answers show as prose. */
  reading: boolean;
}

const KEY = "setup";
let kept = JSON.parse(sessionStorage.getItem(KEY) ?? "{}") as Partial<SetupState> & { model?: string };
const useStore = create<{ setup?: SetupState }>(() => ({}));

function refresh(): void {
  const model = modelOf(useFeed.getState());
  const tables = useTables.getState();
  if (!model || !tables.dials || !tables.book) return;
  const dials = { ...tables.dials.defaults, ...kept.dials };
  const usual = { seed: null, system: model.system_prompt ?? "", thinking: false, reading: false };
  const book = { ...tables.book.defaults, take_notes: true };
  useStore.setState({
    setup: { ...usual, book, ...kept, dials: kept.model === model.source ? dials : dialsFor(dials) },
  });
}
useTables.subscribe(refresh);
useFeed.subscribe((feed, before) => feed.status !== before.status && refresh());

function loaded({ setup }: { setup?: SetupState }): SetupState {
  if (!setup) throw new Error("This part of the page needs a loaded model.");
  return setup;
}

export const currentSetup = (): SetupState => loaded(useStore.getState());

export function useSetup<Part>(select: (setup: SetupState) => Part): Part {
  return useStore((state) => select(loaded(state)));
}

export function changeSetup(change: Partial<SetupState> | ((now: SetupState) => Partial<SetupState>)): void {
  const now = currentSetup();
  const model = modelOf(useFeed.getState())?.source ?? "";
  kept = { ...kept, dials: now.dials, ...(typeof change === "function" ? change(now) : change), model };
  sessionStorage.setItem(KEY, JSON.stringify(kept));
  refresh();
}

/** Sets the dials, and has the funnel show what they would do. */
export function setDials(dials: Dials): void {
  changeSetup({ dials });
  look({ whatIf: true });
}

/** Token ids mean nothing to another model. */
export function dialsFor(dials: Dials): Dials {
  return { ...dials, logit_bias: {}, banned_tokens: [] };
}

export function questionFor(question: string, parent: number | null, setup: SetupState, model: Model): Question {
  return {
    question,
    parent: model.chats ? parent : null,
    system: model.chats && setup.system.trim() ? setup.system : null,
    thinking: model.thinks && setup.thinking,
    book: model.chats ? setup.book : { context: setup.book.context, answer_room: setup.book.answer_room },
  };
}
