import type { Page } from "playwright-core";

import { quantile } from "./client.ts";

const LONG_FRAME_MS = 50;

export function frameTimes(page: Page, duration: number): Promise<number[]> {
  return page.evaluate(async (seconds) => {
    const times: number[] = [];
    for (let last = await new Promise(requestAnimationFrame), end = last + 1000 * seconds; last < end;) {
      const now = await new Promise(requestAnimationFrame);
      times.push(now - last);
      last = now;
    }
    return times;
  }, duration);
}

export function describeFrames(times: number[]): string {
  const [median, slow, longest] = [0.5, 0.99, 1].map((share) => quantile(times, share).toFixed(0));
  const over = times.filter((time) => time > LONG_FRAME_MS + 1).length;
  return `Median ${median} ms, 99th percentile ${slow}, longest ${longest}; ${over} over ${LONG_FRAME_MS} ms`;
}
