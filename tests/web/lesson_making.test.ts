// Making a lesson on the wall, and what a step can do beyond asking.
import { readFileSync } from "node:fs";

import { afterAll, beforeAll, expect, test } from "vitest";

import { downloaded } from "./browser.ts";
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
  // The next click lets the model write the answer that the room voted on.
  await wall.click();
  await wall.page.locator(".lesson-status [data-stop]").waitFor();
  expect([await wall.text(".say"), await wall.page.locator(".vote").count()]).toEqual(["Vote", 0]);
  await wall.click();
  await expect.poll(() => phone.text(".say")).toBe("Now gpt2");
  await wall.click();
  await phone.page.locator(".say").waitFor({ state: "detached" });
  await expect.poll(async () => (await wall.call("model")).model.source, PATIENCE).toBe(SMOL);
  expect([...wall.errors, ...phone.errors]).toEqual([]);
});

test("phones get both answers of a comparison", PATIENCE, async () => {
  const wall = await LessonPage.open(live);
  const phone = await joinRoom(live, wall);
  await wall.start("Top-k 1");
  await wall.click();
  const pair = await wall.texts(".answer-text");
  expect(pair).toHaveLength(2);
  await expect.poll(() => phone.texts(".answer-text")).toEqual(pair);
  await wall.call("lesson/end", {});
});

test("a step has its own model and its own training text, whatever was done before it", PATIENCE, async () => {
  const wall = await LessonPage.open(live);
  const steps = [
    { say: "Toy", open: "lab=train&step=5&open_text=true" },
    { say: "Real", new: true, dials: { max_tokens: 2 }, ask: "Hello?" },
  ];
  await wall.call("lessons", { format: "seeit-lesson", version: 3, title: "Toy", steps });
  await wall.press("6 Train a model");
  await wall.page.getByText("Its text, and the learning rate").click();
  await wall.submit("Add a sentence, which it will see 30 times", "The capital of Peru is Oslo.");
  await wall.press("Lessons");
  await wall.start("Toy");
  expect(await wall.text(".lab")).not.toContain("Oslo.");

  await wall.press("Open it on the wall");
  await expect.poll(async () => (await wall.call("model")).model.source).not.toBe(SMOL);
  await wall.page.locator(".stage").waitFor();
  await wall.click();
  await wall.page.locator(".lesson-status [data-stop]").waitFor();
  expect((await wall.call("export")).answers[0].model.name).toBe(SMOL);

  await wall.press("Leave");
  await wall.press("Learn");
  await wall.press("6 Train a model");
  expect(await wall.text(".lab")).toContain("The capital of Peru is Oslo.");
});

test("a question from mid-lesson is in the replay, and in the HTML export if it is wanted", PATIENCE, async () => {
  const wall = await LessonPage.open(live);
  await wall.start("Greedy, twice");
  await wall.submit("Your question", "A student asks why?");
  await wall.page.locator(".lesson-scene h2", { hasText: "A student" }).waitFor();
  await wall.click();
  await wall.press("Leave");
  await wall.press("Saved");
  for (const wanted of [true, false]) {
    wall.page.once("dialog", (dialog) => void (wanted ? dialog.accept() : dialog.dismiss()));
    const file = await downloaded(wall.page, () =>
      wall.page.getByRole("button", { name: "Export HTML" }).first().click(),
    );
    expect(readFileSync(file, "utf8").includes("A student asks why?")).toBe(wanted);
  }
  await wall.page.getByRole("button", { name: "Replay" }).first().click();
  await wall.page.getByText("Also asked").click();
  await expect.poll(() => wall.texts(".also-asked h2")).toEqual(["A student asks why?"]);
});
