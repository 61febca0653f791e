import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "vitest";

import { type LiveWall, SMOL, startWall } from "./live_wall.ts";
import { SCREENS, WallPage } from "./wall_page.ts";

let live: LiveWall;
let wall: WallPage;

async function openLessons(screen?: object, from = live): Promise<WallPage> {
  const opened = new WallPage(await from.open(screen, `${from.link}#lab=lessons`));
  await opened.page.locator(".lesson-list li").first().waitFor({ timeout: 500_000 });
  return opened;
}

async function start(title: string): Promise<void> {
  await wall.button(`Start ${title}`).click();
  await wall.page.locator('.lesson[aria-busy="false"]').waitFor();
}

async function click(key = "PageDown"): Promise<void> {
  await wall.page.keyboard.press(key);
  await wall.settled();
}

/** Clicks through a lesson, and gives what it said and reported at each step. */
async function play(title: string): Promise<string> {
  await start(title);
  const steps: (string | null)[] = [];
  while ((await wall.page.locator(".lesson").count()) > 0) {
    steps.push(await wall.text(".lesson-words"));
    await click();
  }
  return steps.join("\n");
}

beforeAll(async () => {
  live = await startWall(["--model", SMOL]);
});
afterAll(() => live.close());
beforeEach(async () => {
  wall = await openLessons();
});
afterEach(async () => {
  await wall.page.close();
  expect(wall.errors).toEqual([]);
});

test.for([
  ["The two big numbers", /135 million numbers.*49,152 tokens/s],
  ["Greedy, twice", /What happened. Both have the same 32 tokens/],
  ["Temperature 1, twice", /What happened. The two answers part at token/],
  ["Top-k 1", /What happened. Both have the same 32 tokens/],
  ["Temperature 1.5, tamed by top-p", /odds for the tokens written average [\d.]+%, against/],
  ["Make a loop, and break it", /What happened. It said the same thing.*What happened. It wrote \d+ tokens/s],
  ["Confidence is familiarity", /What happened. It wrote “Armstrong”.*What happened. It did not write “Aldrin”/s],
  ["Forgetting, and the whiteboard", /dropped out, it did not write “Biscuit”.*dropped out, it wrote “Biscuit”/s],
] as const)("%s runs on the real wall, and gives the dials back", async ([title, said]) => {
  expect(await play(title)).toMatch(said);
  expect(await wall.page.getByLabel("Temperature, typed").inputValue()).toBe("0");
  expect(await wall.page.getByLabel("Context, typed").inputValue()).toBe("8192");
});

test("lessons run on a served engine, and name the dials that it lacks", async () => {
  // Our own endpoint is an OpenAI-compatible server with a real model.
  const { url, key } = await wall.page.evaluate(async () => (await fetch("/api/client")).json());
  const served = await startWall(["--engine", url], { SEEIT_API_KEY: key });
  await wall.page.close();
  try {
    wall = await openLessons(undefined, served);
    expect(await play("Greedy, twice")).toContain("What happened. Both have the same");
    await wall.press("Labs");
    expect(await play("Top-k 1")).toContain("This ran without Top-k");
    await wall.press("Labs");
    await wall.press("3 Pick the next token");
    expect(await wall.text(".lab")).toContain("reports only its best guesses");
  } finally {
    await served.close();
  }
});

test("a teacher's lesson reports a surprise, and shows its fallback as stored", async () => {
  const wrong = { that: "says", words: ["Lyon"], then: "As planned.", else: "<b>Oh.</b>" };
  const steps = [{ say: "Ask.", ask: "What is the capital of France?", point: "Paris", expect: wrong }];
  await wall.drop({
    "mine.txt": Buffer.from(JSON.stringify({ format: "seeit-lesson", version: 1, title: "Mine", steps })),
  });
  await start("Mine");
  expect(await wall.text(".happened")).toMatch(/^Not as planned. It did not write “Lyon”.*<b>Oh.<\/b>/);
  await expect.poll(() => wall.text(".guess.picked")).toContain("Paris");
  const text = await wall.text(".answer-text");
  await wall.button("Keep as fallback").click();
  await wall.button("Show the stored answer").click();
  expect(await wall.text(".happened")).toContain("It is not live");
  expect(await wall.text(".reader .answer-text")).toBe(text);
});

test("quick clicks back and forth leave no answer running, and end on the right step", async () => {
  await start("Forgetting, and the whiteboard");
  for (const key of ["PageDown", "PageDown", "PageDown", "PageUp", "PageUp", "PageDown"])
    await wall.page.keyboard.press(key);
  await wall.settled();
  expect(await wall.text(".say")).toBe("Does it remember?");
  expect(await wall.text(".exchange h2")).toContain("What is my dog called?");
  expect(await wall.texts(".lesson .problem, .answer-status:not([data-stop])")).toEqual([]);
});

test.for(SCREENS)("a lesson fits $name", async (screen) => {
  await wall.page.close();
  wall = await openLessons(screen);
  await start("Top-k 1");
  await click();
  await wall.expectToFit(screen);
});
