// The page's frames while an answer that is 5,000 tokens long grows by 100 a second. Its arguments go to
// `seeit serve`, and must name a model that can write that fast.
import { setTimeout as sleep } from "node:timers/promises";

import { startWall } from "../tests/web/live_wall.ts";
import { Client } from "./client.ts";
import { describeFrames, frameTimes } from "./frame_times.ts";

const TOKENS_BEFORE = 5000;
const SECONDS = 10;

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
  const times = await frameTimes(page, SECONDS);
  await client.call(`answers/${id}/stop`, {});
  const { tokens } = await client.finished(id);
  const rate = (tokens.length - TOKENS_BEFORE) / SECONDS;
  console.log(`${rate.toFixed(0)} tokens a second, ${TOKENS_BEFORE} tokens in: ${times.length} frames`);
  console.log(describeFrames(times));
} finally {
  await wall.close();
}
