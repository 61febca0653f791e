import { create } from "zustand";

import { messageOf } from "../api/client";
import { type ImportedFile, roleplayApi } from "../api/roleplay";
import { useCollection, usePresetList } from "../state/lists";
import { goTo } from "../state/looking";
import { playActions } from "./usePlay";

interface Imports {
  /** What the last files became, or why one was refused. */
  results: (ImportedFile | string)[];
  busy: boolean;
}

export const useImports = create<Imports>(() => ({ results: [], busy: false }));

async function importAll(files: File[]): Promise<void> {
  // A chat looks for its character, so the cards go first.
  const isChat = ({ name }: File): number => Number(name.endsWith(".jsonl"));
  for (const file of files.toSorted((a, b) => isChat(a) - isChat(b))) {
    const result = await roleplayApi.importFile(file).catch(messageOf);
    if (typeof result !== "string" && result.kind === "lesson") continue;
    useImports.setState(({ results }) => ({ results: [...results, result] }));
    if (typeof result === "string") continue;
    if (result.kind === "lorebook") playActions.switchLorebook(result.id, true);
    if (result.kind === "preset") playActions.takePreset(result);
  }
}

/** Imports files that are chosen, or dropped anywhere on the wall. A lorebook and a preset are put to use at once. */
export async function importFiles(files: File[]): Promise<void> {
  goTo("roleplay");
  useImports.setState({ results: [], busy: true });
  await useCollection.getState().attempt(importAll(files));
  await usePresetList.getState().reload();
  useImports.setState({ busy: false });
}
