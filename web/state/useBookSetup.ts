import type { PartDefinition, PartKind, PartSetup, Setup } from "../api/book";
import { changeSetup, useSetup } from "./setup";
import { bookTable } from "./tables";

export interface SetupChoice {
  setup: Setup;
  set: (change: Partial<Setup>) => void;
  /** The system prompt is among these, though it is sent apart. */
  part: (kind: PartKind) => PartSetup;
  setPart: (kind: PartKind, change: Partial<PartSetup>) => void;
  definition: (kind: PartKind) => PartDefinition | undefined;
}

export function useBookSetup(): SetupChoice {
  const system = useSetup((setup) => setup.system);
  const setup = useSetup((all) => all.book);
  const set = (change: Partial<Setup>): void => changeSetup({ book: { ...setup, ...change } });
  return {
    setup,
    set,
    part: (kind) => (kind === "system" ? { ...setup.parts.system, text: system } : setup.parts[kind]),
    setPart(kind, change) {
      if (kind === "system" && change.text !== undefined) changeSetup({ system: change.text });
      else set({ parts: { ...setup.parts, [kind]: { ...setup.parts[kind], ...change } } });
    },
    definition: (kind) => bookTable().parts.find((part) => part.kind === kind),
  };
}
