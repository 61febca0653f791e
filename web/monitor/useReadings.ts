import { useState } from "react";

import { readMonitor, type Readings } from "../api/monitor";
import { usePolling } from "../state/usePolling";

export const SHOWN_MS = 60_000;

/** The last minute, and whether the server has stopped answering. Each request brings only what is new. */
export function useReadings(intervalMs: number): { readings?: Readings | undefined; lost: boolean } {
  const [state, setState] = useState<{ readings?: Readings; lost: boolean }>({ lost: false });
  usePolling(async () => {
    const { readings } = state;
    // Old figures are dropped with the server, so that none is taken for a live one and a new server starts afresh.
    const news = await readMonitor(readings?.now_ms ?? 0).catch(() => undefined);
    if (!news) return setState({ lost: true });
    const join = <Sample extends { time_ms: number }>(old: Sample[] = [], fresh: Sample[]): Sample[] =>
      [...old, ...fresh].filter(({ time_ms }) => time_ms > news.now_ms - SHOWN_MS);
    const sameEngine = readings?.engine?.host === news.engine?.host;
    const machine = join(readings?.machine, news.machine);
    const served = join(sameEngine ? readings?.served : [], news.served);
    setState({ readings: { ...news, machine, served }, lost: false });
  }, intervalMs);
  return state;
}
