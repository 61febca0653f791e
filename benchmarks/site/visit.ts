// What a visit to the site costs: bytes, the wait on coming back, frames, and lab 6.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { chromium, type Page } from "playwright-core";

import { getModel, visit } from "../../tests/site/live_site.ts";
import { SITE, startHost } from "../../tests/site/static_host.ts";
import { describeFrames, frameTimes } from "../frame_times.ts";
import { callWorker, spread } from "./shared.ts";

const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(2)} MB`;

const host = await startHost();
// A profile on disk, since a private one keeps its storage in memory.
const folder = mkdtempSync(join(tmpdir(), "seeit-"));
const profile = await chromium.launchPersistentContext(folder, {
  executablePath: process.env.CHROMIUM ?? chromium.executablePath(),
  args: ["--disable-gpu", "--disable-quic"],
  viewport: { width: 1280, height: 720 },
});

async function inNewTab(address: string): Promise<Page> {
  const earlier = profile.pages();
  const page = await profile.newPage();
  for (const tab of earlier) await tab.close();
  return visit(page, address);
}

try {
  let page = await inNewTab(`${host.link}#lab=tokens`);
  await page.locator(".boxes").first().waitFor();
  const names = new Set(host.requests.map(({ url }) => url.slice(new URL(host.link).pathname.length) || "index.html"));
  const files = [...names].map((name) => readFileSync(join(SITE, name)));
  const total = (size: (file: Buffer) => number): string => megabytes(files.reduce((sum, file) => sum + size(file), 0));
  console.log(
    `Before lab 1 works: ${total((file) => Math.min(file.length, gzipSync(file).length))} from a host that compresses, ${total((file) => file.length)} from one that does not`,
  );

  await getModel(page);
  const dials = { temperature: 1, max_tokens: 400, banned_tokens: [0, 2] };
  await page.evaluate(`location.hash = "view=chat"`);
  await callWorker(page, "answers", { question: "Write a long story.", dials, seed: 1 });
  await page.locator(".chip").first().waitFor();
  console.log(`While it writes: ${describeFrames(await frameTimes(page, 8))}`);
  await page.locator("[data-stop]").waitFor();

  const waits = [];
  for (let round = 0; round < 5; ++round) {
    await callWorker(page, "clear", {});
    page = await inNewTab(host.link);
    const firstToken = `new Promise((done) => {
      new MutationObserver(() => {
        document.querySelector(".suggestions button:not([data-clicked])")?.click();
        document.querySelector(".suggestions button")?.setAttribute("data-clicked", "");
        if (document.querySelector(".chip")) done(performance.now());
      }).observe(document.body, { childList: true, subtree: true });
    })`;
    waits.push((await page.evaluate<number>(firstToken)) / 1000);
  }
  console.log(`A return visit, to the first token: ${spread(waits, 1)} s`);

  page = await inNewTab(`${host.link}?threads=1#lab=train`);
  await page.locator(".model-name").waitFor();
  await page.getByRole("button", { name: "Train", exact: true }).click();
  const start = performance.now();
  await page.getByText("frozen").waitFor({ timeout: 300_000 });
  console.log(`Lab 6's default run on one thread: ${((performance.now() - start) / 1000).toFixed(0)} s`);
} finally {
  await profile.close();
  await host.close();
  rmSync(folder, { recursive: true });
}
