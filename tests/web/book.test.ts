import { copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { afterAll, expect, test } from "vitest";

import { downloaded } from "./browser.ts";
import { wallForEachTest } from "./each_test";
import { type LiveWall, SMOL, startWall } from "./live_wall";
import { overHttp } from "./over_http.ts";
import { SCREENS, WallPage } from "./wall_page";

const folder = mkdtempSync(join(tmpdir(), "seeit-book-"));
let live: LiveWall;
let wall: WallPage;

afterAll(() => rmSync(folder, { recursive: true }));
wallForEachTest(["--model", SMOL], (...opened) => ([wall, live] = opened), { SEEIT_HOME: folder });

const figure = (text: string | null): number => Number(text?.replaceAll(",", ""));

async function tell(text: string): Promise<string | null> {
  const answer = await wall.ask(text);
  await wall.page.locator('[data-tile="Taking notes"] .small', { hasText: "wrote" }).waitFor();
  return answer;
}

test("a fact drops out of the book with its message, and comes back through its note", async () => {
  await tell("The password is tangerine.");
  for (const question of ["What is the capital of France?", "What do bees make?"]) await tell(question);
  await wall.page.locator('[data-tile="Context used"] button').click();
  await wall.button("Raw text").click();
  await wall.page.getByLabel("Put them in the book").uncheck();
  await expect.poll(() => wall.text(".raw")).not.toContain("Notes from");
  expect(await wall.text(".raw")).toContain("user\nThe password is tangerine.");

  for (let context = 256; (await wall.text(".raw"))?.includes("tangerine"); context -= 16) {
    await wall.setDial("Context", context);
    await expect.poll(() => wall.text(".book-total")).toContain(`of ${context} tokens`);
  }
  expect(await wall.text(".raw")).toContain("Keep it short.");
  await wall.page.getByLabel("Put them in the book").check();
  await expect.poll(() => wall.text(".raw")).toMatch(/Notes from earlier[^<]*tangerine/);
  expect(await wall.text(".raw")).not.toContain("user\nThe password");

  const note = wall.page.locator(".fact.in", { hasText: "tangerine" });
  expect(await note.textContent()).toContain("Your own sentence, picked word for word.");
  await note.getByRole("button", { name: "Source" }).click();
  await expect.poll(async () => (await wall.texts(".exchange.dropped h2"))[0]).toContain("The password is tangerine.");
  expect(await wall.ask("What is the password?")).toContain("tangerine");
});

test("the tiles count the answer and the notes apart", async () => {
  await tell("My dog is called Biscuit.");
  const answer = await wall.shownAnswer();
  expect(figure(await wall.tile("Tokens sent"))).toBe(answer.prompt_ids.length);
  expect(figure(await wall.tile("Tokens written"))).toBe(await wall.chips.count());
  expect(figure(await wall.tile("Context used"))).toBe(answer.prompt_ids.length + answer.tokens.length);
  expect(await wall.text('[data-tile="Taking notes"]')).toContain(
    `read ${answer.note_trip.sent}, wrote ${answer.note_trip.written}`,
  );
});

test("the count follows typing, plans for a larger context, and says what does not fit", async () => {
  const words = (count: number): string => "word" + " word".repeat(count - 1);
  const tokens = (kind: string): Promise<string | null> => wall.text(`.part[data-kind="${kind}"] > .part-head .tokens`);
  await wall.button("Open the book that will be sent").click();
  await wall.page.getByLabel("Context, typed").fill("24,000");
  for (const [label, count] of Object.entries({ Character: 3000, Greeting: 600, Lore: 3000 })) {
    await wall.button(label).click();
    await wall.page.getByLabel(label, { exact: true }).fill(words(count));
  }
  await wall.page.getByLabel("System prompt", { exact: true }).fill(words(2500));
  await expect.poll(() => tokens("system")).toBe("2,500");
  expect(figure(await wall.text(".book-total > b"))).toBe(9100 + figure(await tokens("template")));

  await wall.page.getByLabel("Your question").pressSequentially("one two three");
  await expect.poll(() => tokens("message")).toBe("3");
  await wall.page.keyboard.press("Enter");
  await expect.poll(() => wall.text(".ask-error")).toMatch(/permanent text .* more than the context of 8192/);
  expect(await wall.page.getByLabel("Your question").inputValue()).toBe("one two three");
});

test("a loop is ended and shown, and a retry with a penalty breaks it", async () => {
  await wall.setDial("Repeat penalty", 0.5);
  await wall.ask("Write a long story about a lighthouse.");
  expect(await wall.text(".answer-status")).toContain("The leash ended it");
  expect(await wall.page.locator(".loop-again").count()).toBeGreaterThan(
    await wall.page.locator(".loop-first").count(),
  );
  await wall.answerTo(() => wall.button("Retry with a penalty").click());
  expect(await wall.text(".answer-status")).toContain("Repeat penalty 1.2");
  expect(await wall.page.locator(".loop-again").count()).toBe(0);
});

overHttp("edits are branches, and a saved chat reopens, replays with no model and exports as one page", async () => {
  const planted = "</script><img src=x onerror=\"document.title='ran'\"> Say hello.";
  await wall.ask("What do bees make?");
  await wall.more("Edit question");
  await wall.answerTo(() => wall.submit("The question, edited", planted));
  await wall.more("Edit answer");
  await wall.answerTo(() => wall.submit("The answer, edited", "Hello there, friend."));
  expect(await wall.text(".again")).toContain("Answer 3 of 3");
  const guesses = await wall.guessesAt(1);
  await wall.button("New conversation").click();

  await wall.button("Saved").click();
  await wall.page.getByLabel("Search the conversations").fill("THERE, FRIEND");
  await expect.poll(() => wall.texts(".listing h3")).toEqual(["What do bees make?"]);
  const file = join(folder, "handout.html");
  copyFileSync(await downloaded(wall.page, () => wall.button("Export HTML").click()), file);
  await wall.button("Open").click();
  await wall.chips.nth(1).click();
  await wall.page.locator(".funnel-row").first().waitFor();

  expect(readFileSync(file, "utf8")).not.toContain("Keep it short");
  const handout = new WallPage(await live.open({ offline: true }, `file://${file}`));
  expect(await handout.guessesAt(1)).toEqual(guesses);
  expect(await handout.texts("h2")).toEqual([planted]);
  expect(await handout.seriousAccessibilityFindings()).toEqual([]);
  expect(handout.errors).toEqual([]);

  const idle = await startWall(["--no-model"], { SEEIT_HOME: folder });
  try {
    const reader = new WallPage(await idle.open());
    await reader.page.getByRole("button", { name: "Replay" }).first().click();
    await reader.chips.first().waitFor();
    // With the page's clock held, the replay cannot end before Pause is pressed.
    await reader.holdClock();
    await reader.button("Replay token by token").click();
    await reader.button("Pause").click();
    await reader.button("Go on").waitFor();
    const shown = await reader.chips.count();
    await reader.page.clock.resume();
    await reader.button("Step").click();
    await expect.poll(() => reader.chips.count()).toBe(shown + 1);
    await reader.button("Show all").click();
    expect(await reader.guessesAt(1)).toEqual(guesses);
  } finally {
    await idle.close();
  }
});

test("a note that is refused stays in its box", async () => {
  const long = "word ".repeat(1000);
  await wall.goTo("book");
  await wall.submit("Write a note yourself", long);
  await wall.page.locator(".ask-error").waitFor();
  expect(await wall.page.getByLabel("Write a note yourself").inputValue()).toBe(long);
  await wall.submit("Write a note yourself", "The gate is green.");
  await expect.poll(() => wall.texts(".note-text")).toEqual(["The gate is green."]);
  await expect.poll(() => wall.page.getByLabel("Write a note yourself").inputValue()).toBe("");
});

overHttp("the whiteboard blames the context only when that is what cuts its budget", async () => {
  await wall.goTo("book");
  await wall.setDial("Context", 128);
  await expect.poll(() => wall.text(".panel")).toMatch(/This context leaves them only \d+ tokens/);
  const { url, key } = await wall.call("client");
  await fetch(`${url}/completions`, {
    method: "POST",
    headers: { Authorization: `Bearer ${key}` },
    body: JSON.stringify({ prompt: "One, two,", max_tokens: 2 }),
  });
  await expect.poll(() => wall.text(".book-total")).toContain("Your client's book");
  await wall.page.locator('[data-tile="Context used"] button').click();
  expect(await wall.text(".panel")).toContain("Your client makes its own book");
  expect(await wall.text(".panel")).not.toContain("leaves them only");
});

test.for(SCREENS)("the book and the library fit $name, with no serious finding", async (screen) => {
  const sized = new WallPage(await live.open(screen));
  await sized.ask("What is the capital of France?");
  await sized.setUp({ book: { context: 48 } });
  await sized.page.locator(".exchange.dropped").waitFor();
  await sized.goTo("book");
  for (const name of ["Parts", "Tokens", "Size and recall", "Run the probe", "Saved", "Replay"]) {
    await sized.page.getByRole("button", { name, exact: true }).first().click();
    if (name === "Run the probe") {
      await sized.page.locator(".probe-chart .fill").first().waitFor({ state: "attached" });
      await sized.button("Stop the probe").click();
    }
    await sized.expectToFit(screen);
  }
  await sized.page.close();
  expect(sized.errors).toEqual([]);
});
