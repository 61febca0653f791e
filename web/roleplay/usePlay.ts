// Which imported files the next book is made from. The server chooses the system prompt that goes with them.
import { create } from "zustand";

import type { Play } from "../api/book";
import type { Character, PresetFile } from "../api/roleplay";
import type { Preset } from "../api/types";
import * as actions from "../state/actions";
import { useCollection } from "../state/lists";
import { currentModel, useFeed } from "../state/server";
import { changeSetup, type SetupState, useSetup } from "../state/setup";
import { bookTable } from "../state/tables";

type Book = SetupState["book"];

/** While nothing is being played, it is the play as it would start. */
const playOf = (book: Book): Play => book.play ?? bookTable().play;
const withPlay = (book: Book, change: Partial<Play>): Book => ({ ...book, play: { ...playOf(book), ...change } });

type Prepared = Pick<SetupState, "book" | "dials">;

/** A chat that has answers is changed from the Roleplay view only when the user says so. */
export const useTargetChoice = create(() => ({ openChat: false }));

export function useIsForNextChat(): boolean {
  const hasAnswers = useFeed((feed) => feed.answers.size > 0);
  return !useTargetChoice((choice) => choice.openChat) && hasAnswers;
}

/** Changes the chat that the Roleplay view is preparing. */
function prepare(change: (now: Prepared) => Partial<Prepared>): void {
  if (useTargetChoice.getState().openChat || useFeed.getState().answers.size === 0) return changeSetup(change);
  changeSetup(({ book, dials, next_chat }) => {
    const now = next_chat ?? { book, dials };
    return { next_chat: { ...now, ...change(now) } };
  });
}

/** The book of the chat that the Roleplay view is preparing. */
export function usePreparedBook(): Book {
  const forNext = useIsForNextChat();
  return useSetup(({ book, next_chat }) => (forNext && next_chat ? next_chat.book : book));
}

export const usePreparedPlay = (): Play => playOf(usePreparedBook());

export function changePlay(change: Partial<Play>): void {
  prepare(({ book }) => ({ book: withPlay(book, change) }));
}

/** Plays a character, with one of its greetings or with -1 for none. */
export function playAs({ id }: Character, greeting: number, presets: Preset[]): void {
  const creative = presets.find(({ name }) => name === "Creative")?.dials;
  changeSetup(({ book, dials }) => ({
    book: withPlay(book, { character: id, greeting }),
    reading: true,
    // With no dice, every retry would be the same.
    ...(dials.temperature === 0 && creative && { dials: creative }),
  }));
}

export function switchLorebook(id: string, on: boolean, inPlaceOf: string[] = []): void {
  prepare(({ book }) => {
    const others = playOf(book).lorebooks.filter((other) => other !== id && !inPlaceOf.includes(other));
    return { book: withPlay(book, { lorebooks: on ? [...others, id] : others }) };
  });
}

export function takePreset({ id, dials, context, has_prompts }: PresetFile): void {
  prepare(({ book }) => {
    const sized = context === null ? book : { ...book, context: Math.min(context, currentModel().context) };
    return { book: has_prompts ? withPlay(sized, { prompts: id }) : sized, dials };
  });
}

export function setPersona(user: string, text: string): void {
  prepare(({ book }) => {
    const parts = { ...book.parts, persona: { ...book.parts.persona, text } };
    return { book: withPlay({ ...book, parts }, { user }) };
  });
}

/** A chat that has been played stays under Saved as it is, and a plain one takes its place. */
export async function stopPlaying(): Promise<void> {
  if (useFeed.getState().answers.size > 0 && !(await actions.clear())) return;
  const { persona } = bookTable().defaults.parts;
  changeSetup(({ book }) => ({ book: { ...book, play: null, parts: { ...book.parts, persona } }, reading: false }));
}

export const usePlay = (): Play => useSetup(({ book }) => playOf(book));

/** The character that is being played. */
export function useCharacter(): Character | undefined {
  const id = usePlay().character;
  return useCollection().reply?.files.find((file): file is Character => file.kind === "character" && file.id === id);
}
