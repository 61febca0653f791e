import type { Play } from "../api/book";
import type { Character, PresetFile } from "../api/roleplay";
import { useCollection, usePresetList } from "../state/lists";
import { bookTable, currentModel } from "../state/server";
import { changeSetup, type SetupState, useSetup } from "../state/setup";

const IN_CHARACTER = "You are {{char}}. Write {{char}}'s next reply to {{user}}, in character. Keep it short.";

export interface PlayChoice {
  /** As it would start, while nothing is being played. */
  play: Play;
  character: Character | undefined;
  change: (change: Partial<Play>) => void;
  cast: (character: Character, greeting: number) => void;
  switchLorebook: (id: string, on: boolean) => void;
  takePreset: (preset: PresetFile) => void;
  become: (user: string, persona: string) => void;
  stop: () => void;
}

const playOf = ({ book }: SetupState): Play => book.play ?? bookTable().play;
const isOurs = (system: string): boolean => [IN_CHARACTER, currentModel().system_prompt, ""].includes(system);

// A system prompt that the user wrote stays. Ours gives way to a preset's.
function withPlay(now: SetupState, change: Partial<Play>): Partial<SetupState> {
  const next = { ...playOf(now), ...change };
  const ours = next.prompts ? "" : next.character ? IN_CHARACTER : (currentModel().system_prompt ?? "");
  const recasts = "prompts" in change || "character" in change;
  return { book: { ...now.book, play: next }, ...(recasts && isOurs(now.system) && { system: ours }) };
}

/** Each change starts from the latest set-up, since files come in a row. */
export const playActions: Omit<PlayChoice, "play" | "character"> = {
  change: (change) => changeSetup((now) => withPlay(now, change)),
  cast: ({ id }, greeting) =>
    changeSetup((now) => ({
      ...withPlay(now, { character: id, greeting }),
      reading: true,
      // With no dice, every retry would be the same.
      dials:
        now.dials.temperature === 0
          ? (usePresetList.getState().reply?.presets.find(({ name }) => name === "Creative")?.dials ?? now.dials)
          : now.dials,
    })),
  switchLorebook: (id, on) =>
    changeSetup((now) =>
      withPlay(now, { lorebooks: [...playOf(now).lorebooks.filter((other) => other !== id), ...(on ? [id] : [])] }),
    ),
  takePreset: ({ id, dials, context, has_prompts }) =>
    changeSetup((now) => {
      const next = {
        ...now,
        book: { ...now.book, context: context === null ? now.book.context : Math.min(context, currentModel().context) },
      };
      return { book: next.book, ...(has_prompts && withPlay(next, { prompts: id })), dials };
    }),
  become: (user, text) =>
    changeSetup((now) =>
      withPlay(
        { ...now, book: { ...now.book, parts: { ...now.book.parts, persona: { ...now.book.parts.persona, text } } } },
        { user },
      ),
    ),
  stop: () =>
    changeSetup((now) => ({
      book: { ...now.book, play: null, parts: { ...now.book.parts, persona: bookTable().defaults.parts.persona } },
      reading: false,
      ...(isOurs(now.system) && { system: currentModel().system_prompt ?? "" }),
    })),
};

/** Which imported files the next book is made from. */
export function usePlay(): PlayChoice {
  const play = useSetup(playOf);
  const character = useCollection((list) =>
    list.reply?.files.find((file): file is Character => file.kind === "character" && file.id === play.character),
  );
  return { play, character, ...playActions };
}
