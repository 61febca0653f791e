// A lesson under a careless presenter: reloads, second tabs, quick clicks, small screens and other people's files.
import { readFileSync } from "node:fs";

import { expect, onTestFinished, test } from "vitest";

import { LessonPage, lessonsForEachTest } from "./lesson_page.ts";
import { GPT2, type LiveWall, SMOL, startWall } from "./live_wall.ts";
import { SCREENS } from "./wall_page.ts";

let wall: LessonPage;
let live: LiveWall;
lessonsForEachTest(SMOL, (opened, server) => ([wall, live] = [opened, server]));

const setUp = async (): Promise<object> => ({ ...(await wall.call("setup")), revision: 0 });
const questionsShown = (): Promise<string[]> => wall.texts(".earlier-turns b, .lesson-scene h2");
const LONG_LESSON = readFileSync("tests/web/forgetting_lesson.json");
const FORGETTING: string[] = JSON.parse(LONG_LESSON.toString())
  .steps.slice(0, 2)
  .flatMap(({ ask }: { ask: string | string[] }) => ask);

/** Gives the presenter a chat and a set-up of their own, and a check that both have come back. */
async function presentersOwn(): Promise<() => Promise<void>> {
  await wall.call("clear", {});
  const dials = { temperature: 1.25, max_tokens: 4 };
  await wall.setUp({ reset: true, dials, seed: 7, system: "Be brief.", book: { context: 300, take_notes: false } });
  await wall.goTo("chat");
  const [answer, own] = [await wall.ask("My own question"), await setUp()];
  await wall.goTo("labs", "lessons");
  return async () => {
    await expect.poll(() => wall.texts(".lesson, .question h2")).toEqual(["My own question "]);
    await expect.poll(() => wall.texts(".answer-text")).toEqual([answer]);
    await expect.poll(setUp).toEqual(own);
  };
}

test("finishing a lesson gives the presenter's dials, context and chat back", async () => {
  const expectOwnBack = await presentersOwn();
  await wall.play("Greedy, twice");
  await expectOwnBack();
});

test("a reload and a second tab keep the step, and either tab can go on and leave", async () => {
  const expectOwnBack = await presentersOwn();
  await wall.start("Top-k 1");
  await wall.click();
  const step = ".say, .happened, .answer-text";
  const before = await wall.texts(step);
  await wall.page.reload();
  await expect.poll(() => wall.texts(step)).toEqual(before);

  const second = new LessonPage(await live.open());
  onTestFinished(() => second.page.close());
  await expect.poll(() => second.texts(step)).toEqual(before);
  await second.page.keyboard.press("PageUp");
  await expect.poll(() => wall.texts(".say")).toEqual(["First the greedy answer, to compare with."]);
  await second.button("Leave").click();
  await expectOwnBack();
});

test("a reload in the middle of a step finishes it, and asks nothing twice", async () => {
  await wall.drop({ "long.json": LONG_LESSON });
  await wall.start("Forgetting, and the whiteboard");
  // The third question never leaves the page.
  const held = Promise.withResolvers<undefined>();
  let asked = 0;
  await wall.page.route("**/api/answers", (route) => (++asked === 3 ? held.resolve(undefined) : route.continue()));
  await wall.page.keyboard.press("PageDown");
  await held.promise;
  await wall.page.reload();
  await expect.poll(questionsShown).toEqual(FORGETTING);
  await wall.settled();
  expect(asked).toBe(FORGETTING.length);
});

test("Start, pressed twice as soon as it shows, runs step 1 once and in sight", async () => {
  let asked = 0;
  wall.page.on("request", (request) => (asked += Number(request.url().endsWith("/api/answers"))));
  await wall.press("Glossary");
  await wall.button("Lessons").click();
  await wall.button("Start Greedy, twice").dblclick();
  await wall.page.locator('.lesson[aria-busy="false"]').waitFor();
  expect([asked, (await wall.inView(".answer-text")).length, await wall.texts(".lesson-list")]).toEqual([1, 1, []]);
  expect(wall.page.url()).not.toContain("lab=");
});

test("a blank wall ignores the clicker, and the report follows Ask again", async () => {
  await wall.start("Greedy, twice");
  await wall.page.keyboard.press("b");
  await wall.page.locator(".blank").waitFor();
  await wall.click();
  await wall.page.keyboard.press("b");
  await wall.page.locator(".blank").waitFor({ state: "detached" });
  expect(await wall.text(".say")).toContain("That is called greedy");
  await wall.click();
  expect(await wall.text(".happened")).toContain("Both have the same");
  await wall.setDial("Temperature", 5);
  await wall.button("Ask again").click();
  await expect.poll(() => wall.text(".happened")).toContain("The two answers part");
  expect(await wall.text(".happened")).toContain("The dials were not the lesson's own.");
});

test("a guess that is picked by hand is shown, and is not taken for the step's answer", async () => {
  await wall.start("Greedy, twice");
  const greedy = await wall.text(".answer-text");
  await wall.page.locator(".guess:not(.picked) .branch").first().click();
  await wall.page.locator(".lesson-scene .by-hand").waitFor();
  await wall.click();
  expect(await wall.texts(".answer-text")).toEqual([greedy, greedy]);
});

test("quick clicks back and forth leave no answer running, and end on the right step", async () => {
  await wall.drop({ "long.json": LONG_LESSON });
  await wall.start("Forgetting, and the whiteboard");
  for (const key of ["PageDown", "PageDown", "PageDown", "PageUp", "PageUp", "PageDown"])
    await wall.page.keyboard.press(key);
  await wall.settled();
  expect(await wall.text(".say")).toBe("Does it remember?");
  expect(await questionsShown()).toEqual([...FORGETTING, "What is my dog called?"]);
  expect(await wall.texts(".lesson .problem, .answer-status:not([data-stop])")).toEqual([]);
});

test("a lesson goes on after New conversation, and ends when a saved one is opened", async () => {
  const expectOwnBack = await presentersOwn();
  await wall.start("Greedy, twice");
  await wall.press("New conversation");
  await expect.poll(() => wall.texts(".answer-text")).toEqual([]);
  await wall.click();
  expect(await wall.text(".happened")).toContain("Both have the same 32 tokens");
  await wall.press("Saved");
  await wall.page
    .locator(".listing", { hasText: "My own question" })
    .first()
    .getByText("Open", { exact: true })
    .click();
  await expectOwnBack();
});

test("lessons run on a served engine, and name the dials that it lacks", async () => {
  // Our own endpoint is an OpenAI-compatible server with a real model.
  const { url, key } = await wall.call("client");
  const served = await startWall(["--engine", url], { SEEIT_API_KEY: key });
  onTestFinished(() => served.close());
  const other = await LessonPage.open(served);
  expect((await other.play("Greedy, twice"))[1].happened).toContain("What happened. Both have the same");
  await other.goTo("labs", "lessons");
  expect((await other.play("Top-k 1"))[1].happened).toContain("This ran without Top-k");
  await other.goTo("labs", "pick");
  expect([await other.text(".lab"), other.errors]).toEqual([expect.stringContaining("This needs every score"), []]);
});

test("a teacher's lesson reports a surprise, and shows its fallback as stored", async () => {
  const wrong = { that: "says", words: ["Lyon"], then: "As planned.", else: "<b>Oh.</b>" };
  const steps = [{ say: "Ask.", ask: "What is the capital of France?", point: "Paris", expect: wrong }];
  await wall.drop({
    "mine.txt": Buffer.from(JSON.stringify({ format: "seeit-lesson", version: 1, title: "Mine", steps })),
  });
  await wall.start("Mine");
  expect(await wall.text(".happened")).toMatch(/^Not as planned. It did not write “Lyon”.*<b>Oh.<\/b>/);
  await expect.poll(() => wall.text(".guess.picked")).toContain("Paris");
  const text = await wall.text(".answer-text");
  await wall.button("Keep as fallback").click();
  await wall.button("Show the stored answer").click();
  expect(await wall.text(".happened")).toContain("It is not live");
  expect(await wall.text(".reader .answer-text")).toBe(text);
});

test("a lesson file from version 1.0.0 plays", async () => {
  const file = readFileSync("tests/web/released_lesson.json");
  const { title, steps } = JSON.parse(file.toString());
  await wall.drop({ "7-familiar.json": file });

  const seen = await wall.play(title);
  expect(seen.map(({ say, answers }) => [say, answers.length])).toEqual(
    steps.map(({ say }: { say: string }) => [say, 1]),
  );
  expect(seen[2].happened).toMatch(/^What happened. It wrote “Armstrong”/);
});

const SMALL_PROJECTOR = { name: "1366×768", viewport: { width: 1366, height: 768 }, colorScheme: "dark" as const };

test.for([...SCREENS, SMALL_PROJECTOR])("a lesson fits $name", async (screen) => {
  const sized = await LessonPage.open(live, screen);
  onTestFinished(() => sized.page.close());
  await sized.start("Top-k 1");
  await sized.click();
  await sized.expectToFit(screen);
  if ("hasTouch" in screen) return;
  await sized.expectAllInView();
  await sized.press("Present");
  await sized.expectAllInView();
});

test("after a switch of model, the next step goes back to the lesson's own", async () => {
  await wall.start("Greedy, twice");
  const first = await wall.text(".answer-text");
  await wall.call("model", { name: GPT2 });
  await wall.page.locator(".model-name", { hasText: "gpt2" }).waitFor();
  await wall.click();
  expect(await wall.text(".happened")).toMatch(/^What happened. Both have the same/);
  expect(await wall.texts(".answer-text")).toEqual([first, first]);
});
