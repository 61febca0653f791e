import type { PartDefinition, PartKind, PartSetup, Setup } from "../api/book";
import { useWall } from "../state/context";

export interface SetupChoice {
  setup: Setup;
  set: (change: Partial<Setup>) => void;
  /** The system prompt is among these, though it is sent apart. */
  part: (kind: PartKind) => PartSetup;
  setPart: (kind: PartKind, change: Partial<PartSetup>) => void;
  definition: (kind: PartKind) => PartDefinition | undefined;
}

export function useSetup(): SetupChoice {
  const { choices, choose, bookTable } = useWall();
  const setup = choices.book;
  const set = (change: Partial<Setup>): void => choose({ book: { ...setup, ...change } });
  return {
    setup,
    set,
    part: (kind) => (kind === "system" ? { ...setup.parts.system, text: choices.system } : setup.parts[kind]),
    setPart(kind, change) {
      if (kind === "system" && change.text !== undefined) choose({ system: change.text });
      else set({ parts: { ...setup.parts, [kind]: { ...setup.parts[kind], ...change } } });
    },
    definition: (kind) => bookTable.parts.find((part) => part.kind === kind),
  };
}
