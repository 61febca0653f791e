// The page's frames while an answer that is 5,000 tokens long grows by 100 a second. Its arguments go to
// `seeit serve`, and must name a model that can write that fast.
import { setTimeout as sleep } from "node:timers/promises";

import type { Page } from "playwright-core";

import { startWall } from "../tests/web/live_wall.ts";
import { Client, quantile } from "./client.ts";

const TOKENS_BEFORE = 5000;
const SECONDS = 10;
const LONG_FRAME_MS = 50;

function frameTimes(page: Page): Promise<number[]> {
  return page.evaluate(async (seconds) => {
    const times: number[] = [];
    for (let last = await new Promise(requestAnimationFrame), end = last + 1000 * seconds; last < end;) {
      const now = await new Promise(requestAnimationFrame);
      times.push(now - last);
      last = now;
    }
    return times;
  }, SECONDS);
}

const wall = await startWall(process.argv.slice(2));
try {
  const client = new Client(wall.link);
  await client.until((event) => event.type === "model" && event.status.state === "ready");
  const page = await wall.open();
  const dials = { temperature: 1, max_tokens: TOKENS_BEFORE, banned_tokens: [0, 2] };
  const id = await client.ask({ question: "Write a long story.", dials, seed: 1 });
  await client.finished(id);
  await sleep(3000);

  await client.call(`answers/${id}/continue`, { delay_ms: 8 });
  const times = await frameTimes(page);
  await client.call(`answers/${id}/stop`, {});
  const { tokens } = await client.finished(id);
  const rate = (tokens.length - TOKENS_BEFORE) / SECONDS;
  const [median, slow, longest] = [0.5, 0.99, 1].map((share) => quantile(times, share).toFixed(0));
  const over = times.filter((time) => time > LONG_FRAME_MS + 1).length;
  console.log(`${rate.toFixed(0)} tokens a second, ${TOKENS_BEFORE} tokens in: ${times.length} frames`);
  console.log(`Median ${median} ms, 99th percentile ${slow}, longest ${longest}; ${over} over ${LONG_FRAME_MS} ms`);
} finally {
  await wall.close();
}
