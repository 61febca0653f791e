import { useState } from "react";

import { messageOf } from "../api/client";
import { type ImportedFile, roleplayApi } from "../api/roleplay";
import { useDrop } from "../shared/useDrop";
import { useWall } from "../state/context";
import { usePlay } from "./usePlay";

export interface Imports {
  /** What the last files became, or why one was refused. */
  results: (ImportedFile | string)[];
  busy: boolean;
  dragging: boolean;
  take: (files: File[]) => Promise<void>;
  dismiss: () => void;
}

/** Imports files that are chosen, or dropped anywhere on the wall. A lorebook and a preset are put to use at once. */
export function useImports(onStart: () => void): Imports {
  const { collection, presets } = useWall();
  const { switchLorebook, takePreset } = usePlay();
  const [results, setResults] = useState<Imports["results"]>([]);
  const [busy, setBusy] = useState(false);

  async function importAll(files: File[]): Promise<void> {
    // A chat looks for its character, so the cards go first.
    const isChat = ({ name }: File): number => Number(name.endsWith(".jsonl"));
    for (const file of files.toSorted((a, b) => isChat(a) - isChat(b))) {
      const result = await roleplayApi.importFile(file).catch(messageOf);
      if (typeof result !== "string" && result.kind === "lesson") continue;
      setResults((before) => [...before, result]);
      if (typeof result === "string") continue;
      if (result.kind === "lorebook") switchLorebook(result.id, true);
      if (result.kind === "preset") takePreset(result);
    }
  }

  async function take(files: File[]): Promise<void> {
    onStart();
    setResults([]);
    setBusy(true);
    await collection.attempt(importAll(files));
    presets.reload();
    setBusy(false);
  }

  return { results, busy, dragging: useDrop((files) => void take(files), false), take, dismiss: () => setResults([]) };
}
