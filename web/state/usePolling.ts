import { useEffect, useEffectEvent } from "react";

/** Does `work` again and again, never two at a time, and not while the tab is hidden. A failure waits its turn. */
export function usePolling(work: () => Promise<unknown>, intervalMs: number | undefined): void {
  const latest = useEffectEvent(work);
  useEffect(() => {
    let timer: number | undefined;
    let over = intervalMs === undefined;
    const round = async (): Promise<void> => {
      if (!document.hidden) await latest().catch(() => undefined);
      if (!over) timer = window.setTimeout(() => void round(), intervalMs);
    };
    if (!over) void round();
    return () => {
      over = true;
      clearTimeout(timer);
    };
  }, [intervalMs]);
}
