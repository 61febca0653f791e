import { create } from "zustand";

import type { Pace } from "../api/types";

export const SLOW_MOTION_MS = 800;

/** How this tab's next answer starts. */
export const usePace = create(() => ({ slow: false, startPaused: false }));

/** The pace for an answer that starts now. "Start paused" holds for one answer only. */
export function takePace(): Pace {
  const { slow, startPaused } = usePace.getState();
  usePace.setState({ startPaused: false });
  return { paused: startPaused, delay_ms: slow ? SLOW_MOTION_MS : 0 };
}
