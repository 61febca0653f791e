import { useState } from "react";

import { api, type PresetList } from "../api/client";
import { useLatestReply } from "./useLatestReply";

export interface Presets extends PresetList {
  reload: () => void;
}

export function usePresets(model: string): Presets {
  const [version, setVersion] = useState(0);
  const { reply, error } = useLatestReply([model, version], api.presets);
  return {
    presets: reply?.presets ?? [],
    problem: error ?? reply?.problem ?? null,
    reload: () => setVersion((before) => before + 1),
  };
}
