import { useState } from "react";

import { api } from "../api/client";
import type { Leash } from "../api/types";
import { useLatestReply } from "./useLatestReply";

const OFF: Leash = { loop_repeats: null, reasoning_tokens: null };

export interface LeashChoice {
  leash: Leash;
  usual: Leash;
  problem: string | undefined;
  setLeash: (change: Partial<Leash>) => void;
}

/** This model's leash. A change holds at once, even if it cannot be saved. */
export function useLeash(model: string): LeashChoice {
  const { reply } = useLatestReply(model, api.leash);
  const [changes, setChanges] = useState<{ model: string; leash: Leash }>();
  const changed = changes?.model === model ? changes.leash : undefined;
  const saving = useLatestReply(changed, (leash) => (leash ? api.saveLeash(leash) : Promise.resolve({})));
  const leash = changed ?? reply?.leash ?? OFF;
  return {
    leash,
    usual: reply?.usual ?? OFF,
    problem: saving.error,
    setLeash: (change) => setChanges({ model, leash: { ...leash, ...change } }),
  };
}
