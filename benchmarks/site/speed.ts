// The site against wllama in the same Chromium, taking turns, at one thread and at two.
import type { Page } from "playwright-core";

import { getModel, visit } from "../../tests/site/live_site.ts";
import { startHost } from "../../tests/site/static_host.ts";
import { launchBrowser } from "../../tests/web/browser.ts";
import type { Timing } from "../../web/api/types.ts";
import { callWorker, spread } from "./shared.ts";
import { type Speeds, startWllama } from "./wllama.ts";

const ROUNDS = Number(process.argv[2] ?? 3);
const TOKENS = 64;
const WORDS = "river stone garden window letter morning engine market winter bridge silver answer".split(" ");

// Each starts differently, so that no cache helps.
const promptFor = (round: number, words: number): string =>
  Array.from({ length: words }, (_, at) => WORDS[(round + at * (at % 5)) % WORDS.length]).join(" ");

async function measure(page: Page, question: string, tokens: number): Promise<Speeds> {
  const dials = { max_tokens: tokens, banned_tokens: [0, 2] };
  await callWorker(page, "clear", {});
  const { id } = await callWorker<{ id: number }>(page, "answers", {
    question,
    raw: true,
    dials,
    leash: { loop_repeats: 1000 },
  });
  for (;;) {
    await page.waitForTimeout(500);
    const { stop, timing, prompt_tokens } = await callWorker<{ stop?: string; timing: Timing; prompt_tokens: number }>(
      page,
      `answers/${id}`,
    );
    if (stop)
      return {
        prefill: (1000 * (prompt_tokens - (timing.cached_tokens ?? 0))) / (timing.first_token_ms ?? NaN),
        decode: timing.tokens_per_second ?? NaN,
      };
  }
}

const host = await startHost();
const browser = await launchBrowser();
try {
  const page = await visit(await browser.newPage({ viewport: { width: 1280, height: 720 } }), host.link);
  await getModel(page);
  for (const threads of [1, 2]) {
    const peer = await startWllama(browser, threads);
    await visit(page, `${host.link}?threads=${threads}`);
    await page.locator(".model-name").waitFor();
    const rows: Record<string, [ours: number, peer: number][]> = {};
    const note = (name: string, ours: number, theirs: number): unknown => (rows[name] ??= []).push([ours, theirs]);
    for (let round = 0; round < ROUNDS; ++round) {
      const [long, short] = [promptFor(round, 256), promptFor(round + 1, 8)];
      await page.evaluate(`location.hash = "lab=glossary"`);
      note("prefill of 256", (await measure(page, long, 1)).prefill, (await peer.measure(long, 1)).prefill);
      const { decode } = await peer.measure(short, TOKENS);
      note("decode", (await measure(page, short, TOKENS)).decode, decode);
      await page.evaluate(`location.hash = "view=chat"`);
      note("decode, the wall drawing", (await measure(page, short, TOKENS)).decode, decode);
    }
    for (const [name, pairs] of Object.entries(rows)) {
      const [ours, theirs] = [0, 1].map((side) =>
        spread(
          pairs.map((pair) => pair[side] ?? NaN),
          0,
        ),
      );
      console.log(
        `${threads} thread(s), ${name}: ${spread(
          pairs.map(([a, b]) => a / b),
          2,
        )} times wllama; ${ours} against ${theirs} tokens/s`,
      );
    }
    await peer.close();
  }
} finally {
  await browser.close();
  await host.close();
}
