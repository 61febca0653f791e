import { useQuery } from "@tanstack/react-query";

import { type Readings, readMonitor } from "../api/monitor";
import { cache } from "../api/transport";

export const SHOWN_MS = 60_000;

/** The last minute, and whether the server has stopped answering. Each request brings only what is new. */
export function useReadings(intervalMs: number): { readings?: Readings | undefined; lost: boolean } {
  const queryKey = ["monitor"];
  // Old figures are dropped with the server, so that none is taken for a live one and a new server starts afresh.
  async function queryFn(): Promise<Readings | null> {
    const readings = cache.getQueryData<Readings | null>(queryKey);
    const news = await readMonitor(readings?.now_ms ?? 0).catch(() => null);
    if (!news) return null;
    const join = <Sample extends { time_ms: number }>(old: Sample[] = [], fresh: Sample[]): Sample[] =>
      [...old, ...fresh].filter(({ time_ms }) => time_ms > news.now_ms - SHOWN_MS);
    const sameEngine = readings?.engine?.host === news.engine?.host;
    const served = join(sameEngine ? readings?.served : [], news.served);
    return { ...news, machine: join(readings?.machine, news.machine), served };
  }
  const { data } = useQuery({ queryKey, queryFn, refetchInterval: intervalMs, structuralSharing: false }, cache);
  return { readings: data ?? undefined, lost: data === null };
}
