// A model with experts and recurrent layers on the wall. With LARGE set, also the lesson, on Granite's real weights.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

import { afterAll, beforeAll, describe, expect, test } from "vitest";

import { wallForEachTest } from "./each_test.ts";
import { type LessonPage, lessonsForEachTest } from "./lesson_page.ts";
import { ON_SITE, SMOL } from "./live_wall.ts";
import { SCREENS, type WallPage } from "./wall_page.ts";

describe.skipIf(ON_SITE)("a tiny Qwen3.5 with experts", () => {
  const folder = join(tmpdir(), `seeit-experts-${process.pid}`);
  beforeAll(() => {
    const python = resolve(".deps/test/bin/python");
    execFileSync(python, ["-m", "fixtures.families", "qwen3.5-experts", folder], { cwd: "tests" });
  });
  afterAll(() => rmSync(folder, { recursive: true }));
  let wall: WallPage;
  wallForEachTest(["--model", folder], (opened) => (wall = opened));

  async function openExperts(): Promise<void> {
    await wall.setUp({ dials: { max_tokens: 12 } });
    await wall.ask("Hello there");
    await wall.chips.first().click();
    await wall.openTab("Experts");
    await wall.page.locator(".routed").waitFor();
  }
  const cells = () => wall.page.locator('.heat-cells [title^="Expert"]');

  test("pointing at an expert lights up the tokens that the server routed to it", async () => {
    await openExperts();
    await cells().first().hover();
    const [layer, expert] = /(\d+)\.(\d+)/.exec((await cells().first().getAttribute("title")) ?? "")?.slice(1) ?? [];
    const { id, length } = await wall.shownAnswer();
    const { tokens } = await wall.call(`answers/${id}/experts`, { position: length - 1 });
    const routed = tokens.filter(({ experts }: { experts: { expert: number }[][] }) =>
      experts[Number(layer)].some((chosen) => chosen.expert === Number(expert)),
    );
    await expect.poll(() => wall.page.locator(".routed .lit").count()).toBe(routed.length);
    expect(await wall.text(".finding.two-lines")).toContain(`Expert ${layer}.${expert} took ${routed.length} of`);
  });

  test("a pointer that rests where the experts then appear points at none", async () => {
    await openExperts();
    const [address, box] = [wall.page.url(), await cells().first().boundingBox()];
    await wall.goTo("saved");
    await wall.page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
    await wall.page.goto(address);
    await wall.page.locator(".heat-cells i:hover").waitFor();
    await wall.settled();
    expect(await wall.text(".finding.two-lines")).toContain("Point at one");
  });

  test("an expert is switched off by a double click too, and stays so after a reload", async () => {
    await openExperts();
    await cells().first().click();
    await wall.button("Switch off").dblclick();
    await wall.button("Switch on").waitFor();
    await wall.page.reload();
    await wall.button("Switch on").waitFor();
    expect(await wall.page.locator(".under-edits .best-guesses").count()).toBeGreaterThan(0);
  });

  test.each(SCREENS)("the experts fit $name", async (screen) => {
    await wall.page.setViewportSize(screen.viewport);
    await openExperts();
    await wall.expectToFit(screen);
  });
});

describe.runIf(process.env.LARGE)("Granite's experts", () => {
  let wall: LessonPage;
  lessonsForEachTest(SMOL, (opened) => (wall = opened));

  test("the lesson answers from the real routing", { timeout: 600_000 }, async () => {
    await wall.start("Are experts subjects?");
    await wall.click();
    await expect.poll(() => wall.text(".finding.two-lines")).toMatch(/went to 8 of the 32 experts/);
    await wall.click();
    await expect.poll(() => wall.text(".subjects .finding")).toMatch(/expert \d+\.\d+.*takes/);
    expect(await wall.inView(".subjects .finding", false)).toEqual([]);
  });
});
