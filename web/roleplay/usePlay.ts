import type { Play } from "../api/book";
import type { Character, PresetFile } from "../api/roleplay";
import { useWall } from "../state/context";
import type { Choices } from "../state/useChoices";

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

/** Which imported files the next book is made from. Each change starts from the latest, since files come in a row. */
export function usePlay(): PlayChoice {
  const { model, bookTable, choices, choose, presets, collection } = useWall();
  const playOf = ({ book }: Choices): Play => book.play ?? bookTable.play;
  const play = playOf(choices);
  const isOurs = (system: string): boolean => [IN_CHARACTER, model.system_prompt, ""].includes(system);

  // A system prompt that the user wrote stays. Ours gives way to a preset's.
  function withPlay(now: Choices, change: Partial<Play>): Partial<Choices> {
    const next = { ...playOf(now), ...change };
    const ours = next.prompts ? "" : next.character ? IN_CHARACTER : (model.system_prompt ?? "");
    const recasts = "prompts" in change || "character" in change;
    return { book: { ...now.book, play: next }, ...(recasts && isOurs(now.system) && { system: ours }) };
  }

  return {
    play,
    character: collection.reply?.files.find(
      (file): file is Character => file.kind === "character" && file.id === play.character,
    ),
    change: (change) => choose((now) => withPlay(now, change)),
    cast: ({ id }, greeting) =>
      choose((now) => ({
        ...withPlay(now, { character: id, greeting }),
        reading: true,
        // With no dice, every retry would be the same.
        dials:
          now.dials.temperature === 0
            ? (presets.presets.find(({ name }) => name === "Creative")?.dials ?? now.dials)
            : now.dials,
      })),
    switchLorebook: (id, on) =>
      choose((now) =>
        withPlay(now, { lorebooks: [...playOf(now).lorebooks.filter((other) => other !== id), ...(on ? [id] : [])] }),
      ),
    takePreset: ({ id, dials, context, has_prompts }) =>
      choose((now) => {
        const next = {
          ...now,
          book: { ...now.book, context: context === null ? now.book.context : Math.min(context, model.context) },
        };
        return { book: next.book, ...(has_prompts && withPlay(next, { prompts: id })), dials };
      }),
    become: (user, text) =>
      choose((now) =>
        withPlay(
          { ...now, book: { ...now.book, parts: { ...now.book.parts, persona: { ...now.book.parts.persona, text } } } },
          { user },
        ),
      ),
    stop: () =>
      choose((now) => ({
        book: { ...now.book, play: null, parts: { ...now.book.parts, persona: bookTable.defaults.parts.persona } },
        reading: false,
        ...(isOurs(now.system) && { system: model.system_prompt ?? "" }),
      })),
  };
}
