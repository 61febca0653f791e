// Making a lesson on the wall, and what a step can do beyond asking.
import { afterAll, beforeAll, expect, test } from "vitest";

import { LessonPage } from "./lesson_page.ts";
import { GPT2, type LiveWall, sharingFlags, SMOL, startWall } from "./live_wall.ts";
import { joinRoom } from "./phone_page.ts";
import { expectToFitEveryScreen } from "./screens.ts";

const PATIENCE = { timeout: 200_000 };
const SQUARE = btoa('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9"/></svg>');

let live: LiveWall;
beforeAll(async () => void (live = await startWall(["--model", SMOL, ...(await sharingFlags())])));
afterAll(() => live.close());

test("the wall is recorded step by step, and played back as it was", PATIENCE, async () => {
  const wall = await LessonPage.open(live);
  await wall.submit("A new lesson's title", "Mine");
  await wall.setUp({ dials: { max_tokens: 10, temperature: 1.2 } });
  const record = async (say: string, steps: string): Promise<void> => {
    await wall.submit("What to say here", say);
    await wall.page.locator(".recorder").getByText(steps).waitFor();
  };
  const first = await wall.ask("Invent a name.");
  await wall.chips.nth(2).click();
  await record("One", "1 step");
  await expectToFitEveryScreen(wall);
  await wall.page.reload();
  const second = await wall.askAgain();
  await record("Two", "2 steps");
  await wall.page.evaluate(() => (location.hash = "lab=glossary&search=quantization"));
  await record("Three", "3 steps");
  await wall.press("Done");

  await wall.goTo("labs", "lessons");
  await wall.start("Mine");
  expect([await wall.texts(".answer-text"), await wall.text(".where > .quiet")]).toEqual([[first], "Token 3"]);
  await wall.page.locator(".stage-row").first().waitFor();
  await wall.click();
  expect(await wall.texts(".answer-text")).toEqual([first, second]);
  await wall.click();
  expect(await wall.texts(".glossary dt")).toEqual(["Quantisation"]);
  await wall.click();
  await wall.page.locator(".lesson").waitFor({ state: "detached" });
  await wall.page.close();
});

test("phones get the words and a vote but never the notes, and the model comes back", PATIENCE, async () => {
  const wall = await LessonPage.open(live);
  const steps = [
    {
      say: "**Look** <img src=x> ![far](https://example.com/a.png)",
      notes: "Secret",
      picture: `data:image/svg+xml;base64,${SQUARE}`,
    },
    { say: "Vote", ask: "Name a fruit.", vote: true },
    { say: "Now {model}", new: true, model: GPT2, dials: { max_tokens: 2 }, ask: "One two" },
  ];
  await wall.call("lessons", { format: "seeit-lesson", version: 2, title: "All", steps });
  await wall.page.reload();
  await wall.start("All");
  const phone = await joinRoom(live, wall);
  for (const page of [wall, phone]) {
    expect(await page.text(".say strong")).toBe("Look");
    expect(await page.page.locator(".say img").count()).toBe(0);
  }
  expect(await wall.page.locator(".lesson-picture").evaluate((image: HTMLImageElement) => image.naturalWidth)).toBe(9);
  expect(await wall.page.getByText("Secret").isVisible()).toBe(true);
  await wall.press("Present");
  expect(await wall.page.getByText("Secret").isVisible()).toBe(false);
  expect(await phone.page.content()).not.toContain("Secret");

  await wall.click();
  await expect.poll(async () => (await wall.call("room")).vote?.revealed).toBe(false);
  await phone.page.locator(".say").getByText("Vote").waitFor();
  await wall.page
    .locator(".panel")
    .getByRole("button", { name: /Reveal/ })
    .waitFor();
  await wall.click();
  await expect.poll(async () => (await wall.call("room")).vote?.revealed).toBe(true);
  await wall.click();
  await expect.poll(() => phone.text(".say")).toBe("Now gpt2");
  await wall.click();
  await phone.page.locator(".say").waitFor({ state: "detached" });
  await expect.poll(async () => (await wall.call("model")).model.source, PATIENCE).toBe(SMOL);
  expect([...wall.errors, ...phone.errors]).toEqual([]);
});
