// From a teacher's link, through a student's phone on the site, to the teacher's table in the program.
import { readdirSync, readFileSync } from "node:fs";

import { afterAll, beforeAll, expect, test } from "vitest";

import { launchBrowser, prepared } from "../web/browser.ts";
import { SMOL, startProgram } from "../web/live_wall.ts";
import { WallPage } from "../web/wall_page.ts";
import { lessonFields } from "../../web/state/links.ts";
import { visit } from "./live_site.ts";
import { startHost } from "./static_host.ts";

// `make test` does one homework, and `make test-site` does them all.
const FILES = readdirSync("lessons").filter((name) => name.startsWith(process.env.ONE_HOMEWORK ? "w-3" : "w-"));
const handedIn: Record<string, Buffer> = {};
const [host, browser] = await Promise.all([startHost(), launchBrowser()]);
let student: WallPage;

beforeAll(async () => {
  student = new WallPage(await prepared(await browser.newPage({ viewport: { width: 390, height: 844 } })));
});
afterAll(() => Promise.all([browser.close(), host.close()]));

test.for(FILES)(
  "%s takes each prediction before its result, and ends in a report",
  { timeout: 400_000 },
  async (name) => {
    const file = readFileSync(`lessons/${name}`, "utf8");
    const { steps } = JSON.parse(file);
    const { page } = student;
    await visit(page, `${host.link}#${new URLSearchParams(lessonFields(file))}`);
    await page.locator(".invited .main").click();
    for (const [at, { predict, explain }] of steps.entries()) {
      await page.getByRole("heading", { name: predict }).waitFor({ timeout: 200_000 });
      await page.keyboard.press("PageDown");
      expect(await page.locator(".lab").count()).toBe(0);
      await page.getByLabel("Your prediction").fill(`Guess ${at}`);
      await student.button("Show the result").dblclick();
      await page.getByLabel(explain).fill(`Because ${at}`);
      if (at === 0 && name === FILES[0]) {
        await student.settled();
        await page.reload();
        await page.getByText("You predicted: Guess 0").waitFor();
        expect(await page.getByLabel(explain).inputValue()).toBe("Because 0");
      }
      await student.button(at + 1 < steps.length ? "Next ›" : "Finish").click();
    }
    await page
      .locator(".kept-finding img")
      .nth(steps.length - 1)
      .waitFor({ timeout: 200_000 });
    handedIn[`${name}.html`] = Buffer.from(await student.saveReport("Ada Student"));
    expect(student.errors).toEqual([]);
  },
);

test(
  "the teacher's table says who answered what, and that the site's figures agree",
  { timeout: 400_000 },
  async () => {
    await student.page.close();
    const live = await startProgram(["--model", SMOL]);
    try {
      const teacher = new WallPage(await live.open());
      await teacher.page.locator(".model-name").waitFor();
      await teacher.drop(handedIn);
      await teacher.page.locator('.class[aria-busy="false"]').waitFor({ timeout: 300_000 });
      expect(await teacher.texts(".class tbody th")).toEqual(FILES.map((name) => `Ada Student ${name}.html`));
      const answers = [0, 1].flatMap((at) => [`Predicted: Guess ${at}`, `Explained: Because ${at}`]);
      expect(await teacher.texts(".class td > p")).toEqual(FILES.flatMap(() => answers));
      expect(await teacher.texts('.class td:not([data-verdict="agrees"])')).toEqual([]);
    } finally {
      await live.close();
    }
  },
);
