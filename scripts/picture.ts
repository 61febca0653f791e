// Makes the README's moving picture from the real wall: a screenshot for each moment, joined into a GIF by ffmpeg.
// The answer is stepped, so the picture's pace is set here and is not the model's.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import type { Locator, Page } from "playwright-core";

import { SMOL, startWall } from "../tests/web/live_wall.ts";

const OUTPUT = "docs/wall.gif";
const MOST_BYTES = 1_500_000;
const QUESTION = "Why is the sky blue?";
const TOKENS = 34;
// One palette for all frames, and only what changed is stored of each.
const TO_GIF = "split[a][b];[a]palettegen=max_colors=192[p];[b][p]paletteuse=dither=none:diff_mode=rectangle";

const folder = mkdtempSync(join(tmpdir(), "seeit-picture-"));
const frames: string[] = [];

async function shoot(page: Page, seconds: number): Promise<void> {
  await page.locator('[aria-busy="true"]').first().waitFor({ state: "detached" });
  const path = join(folder, `${frames.length}.png`);
  await page.screenshot({ path });
  frames.push(`file '${path}'\nduration ${seconds}\n`);
}

/** A screenshot has no pointer, so a ring shows where it is. */
async function pointAt(target: Locator): Promise<void> {
  await target.hover();
  await target.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const ring = document.getElementById("ring") ?? document.body.appendChild(document.createElement("div"));
    ring.id = "ring";
    ring.style.cssText = `position: fixed; z-index: 99; left: ${x + width - 8}px; top: ${y + height / 2 - 6}px;
      width: 22px; height: 22px; border: 3px solid white; border-radius: 50%; pointer-events: none`;
  });
}

const hidePointer = (page: Page): Promise<void> => page.evaluate(() => document.getElementById("ring")?.remove());

async function play(page: Page): Promise<void> {
  const button = (name: string): Locator => page.getByRole("button", { name, exact: true });
  const startPaused = (): Promise<void> =>
    page
      .getByRole("button", { name: "Pace:" })
      .click()
      .then(() => button("Start paused").click());
  const chips = page.locator(".answer-text .chip");
  await button("Set the dials first").click({ timeout: 600_000 });
  await page.evaluate(
    (max_tokens) => fetch("/api/setup", { method: "POST", body: JSON.stringify({ dials: { max_tokens }, seed: 1 }) }),
    TOKENS,
  );
  await startPaused();
  await button(QUESTION).click();
  for (let token = 0; token < TOKENS; token++) {
    await button("Step").click();
    await chips.nth(token).waitFor();
    await shoot(page, token < 8 ? 0.48 : 0.16);
  }
  await page.locator("[data-stop]").waitFor();
  await shoot(page, 1);
  // A reader who has moving pictures switched off sees only the first frame, so that is the finished answer.
  frames.unshift(...frames.slice(-1));

  const word = chips.getByText("light", { exact: true }).first();
  await pointAt(word);
  await page.locator(".guess.picked", { hasText: "light" }).waitFor();
  await shoot(page, 2);
  await word.click();
  await page.locator(".verdict").waitFor();
  await hidePointer(page);
  for (const [dial, values] of [
    ["Temperature", [0.4, 0.7, 1]],
    ["Top-p", [0.9, 0.8, 0.7]],
  ] as const) {
    for (const value of values) {
      await page.getByRole("slider", { name: dial }).fill(String(value));
      await shoot(page, 0.72);
    }
  }

  const runnerUp = page.locator(".funnel-row .branch").nth(1);
  await startPaused();
  await pointAt(runnerUp);
  await shoot(page, 1.2);
  await runnerUp.click();
  await page.getByText("Answer 2 of 2").waitFor();
  await hidePointer(page);
  const shared = await chips.count();
  for (let token = shared; token < shared + 10; token++) {
    await button("Step").click();
    await chips.nth(token).waitFor();
    await shoot(page, token < shared + 9 ? 0.24 : 2);
  }
}

const wall = await startWall(["--model", SMOL]);
try {
  await play(await wall.open({ viewport: { width: 1280, height: 720 }, colorScheme: "dark" }));
  const list = join(folder, "frames.txt");
  // ffmpeg gives the last frame its time only if another follows.
  writeFileSync(list, [...frames, frames.at(-1)].join(""));
  const input = ["-f", "concat", "-safe", "0", "-i", list];
  execFileSync("ffmpeg", ["-y", "-loglevel", "error", ...input, "-vf", TO_GIF, "-fps_mode", "vfr", OUTPUT]);
  const { size } = statSync(OUTPUT);
  if (size > MOST_BYTES) throw new Error(`${OUTPUT} has ${size} bytes, and may have at most ${MOST_BYTES}.`);
  console.log(`${OUTPUT}: ${frames.length} frames, ${size} bytes`);
} finally {
  await wall.close();
  rmSync(folder, { recursive: true });
}
