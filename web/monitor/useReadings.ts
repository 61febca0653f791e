import { useState } from "react";

import { readMonitor, type Readings } from "../api/monitor";
import { usePolling } from "../state/usePolling";

export const SHOWN_MS = 60_000;

/** The last minute. Each request brings only what is new. */
export function useReadings(intervalMs: number): Readings | undefined {
  const [readings, setReadings] = useState<Readings>();
  usePolling(async () => {
    const news = await readMonitor(readings?.now_ms ?? 0);
    const join = <Sample extends { time_ms: number }>(old: Sample[] = [], fresh: Sample[]): Sample[] =>
      [...old, ...fresh].filter(({ time_ms }) => time_ms > news.now_ms - SHOWN_MS);
    const sameEngine = readings?.engine?.host === news.engine?.host;
    setReadings({
      ...news,
      machine: join(readings?.machine, news.machine),
      served: join(sameEngine ? readings?.served : [], news.served),
    });
  }, intervalMs);
  return readings;
}
