import { useState } from "react";

import { labApi, type LoopStep } from "../../api/labs";
import { fetchNow } from "../../api/transport";
import { type LatestReply, useReply } from "../../state/useReply";

export const MOST_ROUNDS = 100;

export interface Round extends LoopStep {
  /** The least time that this machine could take for the same tokens, once that has been asked for. */
  idealMs?: number;
}

async function idealMs({ cached, passed }: LoopStep, isPrefill: boolean): Promise<number> {
  const context = isPrefill ? passed.length : cached;
  const cost = await fetchNow(
    labApi.cost({ model: "loaded", config: null, bits: 16, device: "this-machine", devices: 1, context }),
  );
  return isPrefill ? cost.prefill_ms : cost.decode_ms;
}

interface Wanted {
  text: string;
  rounds: number;
  ideal: boolean;
}

/** Runs only the rounds that have not run yet, so that stepping back shows what was measured then. */
export function useRounds(wanted: Wanted): LatestReply<Wanted, Round[]> {
  const [done] = useState(() => new Map<string, Round[]>());
  const run = async ({ text, rounds: count, ideal }: Wanted, signal: AbortSignal): Promise<Round[]> => {
    const rounds = done.get(text) ?? [];
    done.clear();
    done.set(text, rounds);
    while (rounds.length < Math.min(count, MOST_ROUNDS) && !signal.aborted)
      rounds.push(await fetchNow(labApi.step({ text, picked: rounds.map(({ token }) => token.id) })));
    // The ceilings come after the rounds, because measuring the machine would slow them.
    if (ideal) for (const [index, round] of rounds.entries()) round.idealMs ??= await idealMs(round, index === 0);
    return rounds.slice(0, Math.max(0, count));
  };
  return useReply(wanted, (query) => ({ queryKey: ["rounds"], queryFn: ({ signal }) => run(query, signal) }));
}
