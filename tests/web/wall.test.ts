import { expect, test } from "vitest";

import { wallForEachTest } from "./each_test.ts";
import { ON_SITE, SMOL } from "./live_wall.ts";
import type { WallPage } from "./wall_page.ts";

const STORY = "Write a long story about a lighthouse.";
let wall: WallPage;
wallForEachTest(["--model", SMOL], (opened) => (wall = opened));

const limitLength = (tokens: number) => wall.setDial("Length limit", tokens, "Ending");

test("a newcomer gets an answer, its guesses and the tiles from one click", async () => {
  await wall.goTo("chat");
  expect(wall.page.url()).not.toContain("key");
  expect(await wall.answerTo(() => wall.button("What is the capital of France?").click())).toContain("Paris");
  expect(await wall.text(".answer-status")).toMatch(/end token.*Temperature 0.*seed \d+/);
  expect(await wall.text('[data-dial="top_k"]')).toContain("Does nothing now. Temperature 0");
  expect(await wall.tile("Vocabulary")).toBe("49,152");
  expect(await wall.tile("Weights")).toBe("135 million");
  expect(await wall.chips.count()).toBe((await wall.shownAnswer()).tokens.length);

  await wall.chips.getByText("Paris").hover();
  await expect.poll(() => wall.text(".guess.picked")).toContain("Paris");
  expect(await wall.text(".guess.rest")).toContain("49,147 tokens");
  const odds = (await wall.texts(".guess .figure")).map((figure) => parseFloat(figure.replace(/[<>]/, "")));
  expect(odds).toHaveLength(6);
  expect(Math.abs(odds.reduce((sum, p) => sum + p) - 100)).toBeLessThan(0.6);

  await wall.page.keyboard.press("ArrowLeft");
  await expect.poll(() => wall.text(".guess.picked .name")).toBe("·is");
});

test("greedy repeats itself, temperature 1 does not, and top-k 1 is greedy again", async () => {
  await limitLength(40);
  const greedy = await wall.ask(STORY);
  expect(await wall.askAgain()).toBe(greedy);
  expect(await wall.text(".remark")).toBe("Same as answer 1");

  await wall.setDial("Temperature", 1);
  const sampled = [await wall.askAgain(), await wall.askAgain()];
  expect(new Set([greedy, ...sampled]).size).toBe(3);
  expect(await wall.answerTo(() => wall.button("Replay this seed").click())).toBe(sampled[1]);

  await wall.setDial("Top-k", 1);
  expect(await wall.askAgain()).toBe(greedy);
});

test("an answer can be stepped, inspected while paused, reloaded, stopped and continued", async () => {
  await wall.setUp({ dials: { max_tokens: 16 }, book: { take_notes: false } });
  await wall.pace("Start paused");
  await wall.submit("Your question", STORY);
  for (const count of [1, 2, 3]) {
    await wall.button("Step").click();
    await expect.poll(() => wall.chips.count()).toBe(count);
  }
  await wall.chips.nth(1).click();
  await expect.poll(() => wall.text(".verdict")).toContain("Temperature 0 took");

  await wall.page.reload();
  // On the site, a reload ends the engine too.
  if (!ON_SITE) {
    await expect.poll(() => wall.text(".answer-status")).toContain("Paused");
    await wall.button("Stop").click();
  }
  await expect.poll(() => wall.text(".answer-status")).toContain(ON_SITE ? "It was cut off" : "You stopped it");
  await expect.poll(() => wall.chips.count()).toBe(3);

  await wall.button("Continue").click();
  await expect.poll(() => wall.text(".answer-status")).toContain("length limit");
  expect(await wall.tile("Tokens written")).toBe("19");
});

test("a follow-up stops a slow answer and joins the chat", async () => {
  await wall.pace("Slow motion");
  await wall.submit("Your question", "My dog is called Biscuit. Tell a long story about him.");
  await wall.chips.first().waitFor();
  await wall.submit("Your question", "What is my dog called?");
  await expect.poll(() => wall.page.locator(".exchange").count()).toBe(2);
  await wall.button("Slow motion").click();
  await expect.poll(() => wall.page.locator("[data-stop]").count()).toBe(2);
  expect((await wall.texts(".answer-status"))[0]).toContain("You stopped it");
});

test("bad input gets its cause, and nothing typed is lost", async () => {
  await wall.setDial("Top-p", 7);
  expect(await wall.text("[role=alert]")).toBe("It must be at most 1.");
  const long = "word ".repeat(9000);
  await wall.submit("Your question", long);
  await expect.poll(() => wall.text(".ask-error")).toContain("does not fit");
  expect(await wall.page.getByLabel("Your question").inputValue()).toBe(long);
});

test("other scripts stay whole, and markup stays text", async () => {
  await wall.ask("What is the capital of France?");
  const text = "नमस्ते வணக்கம் مرحبا 👩🏽‍🚀 <img src=x onerror=alert(1)>";
  expect(await wall.typeAnswer(text)).toBe(`${text}<|im_end|>`);
  expect(await wall.chips.allTextContents()).toEqual(expect.arrayContaining(["नमस्ते", "க்", "مرحبا", "👩🏽‍🚀"]));
  expect(await wall.page.locator(".stage img").count()).toBe(0);
  await wall.openTab("Whole answer");
  expect(await wall.text(".totals")).toMatch(/1 in .* × 10.*None: token 1 is cut/);

  await wall.openTab("Guesses");
  await wall.chips.first().hover({ position: { x: 2, y: 10 } });
  await expect.poll(() => wall.text(".guess.picked")).toContain("one of those");
});

test("a long answer is cut into paragraphs that lose no text and add no line", async () => {
  const text = "One two.\n".repeat(80) + "End";
  await wall.call("answers", { question: "Count.", text });
  await expect.poll(() => wall.text(".answer-text"), { timeout: 60_000 }).toContain(text.replaceAll("\n", "↵\n"));
  expect(await wall.page.locator(".answer-text .continued").count()).toBe(1);
  const tops = await wall.chips
    .filter({ hasText: "One" })
    .evaluateAll((chips) => chips.map((chip) => chip.getBoundingClientRect().top));
  const steps = tops.slice(1).map((top, line) => top - (tops[line] ?? 0));
  expect(steps).toHaveLength(79);
  expect(Math.max(...steps) - Math.min(...steps)).toBeLessThan(2);
});

test("dragging a dial recomputes the funnel and writes nothing new", async () => {
  await limitLength(16);
  await wall.setDial("Temperature", 1);
  const written = await wall.ask(STORY);
  await wall.chips.first().click();
  await expect.poll(() => wall.text(".verdict")).toMatch(/^The dice rolled 0\.\d+ and landed on/);
  expect(await wall.texts(".stage-row b")).toEqual(["49,152", "49,152"]);

  const slider = await wall.page.getByRole("slider", { name: "Top-k" }).boundingBox();
  if (!slider) throw new Error("The top-k slider is not showing");
  await wall.page.mouse.move(slider.x + slider.width - 5, slider.y + slider.height / 2);
  await wall.page.mouse.down();
  await wall.page.mouse.move(slider.x, slider.y + slider.height / 2, { steps: 30 });
  await wall.page.mouse.up();
  await expect.poll(() => wall.texts(".stage-row b")).toEqual(["49,152", "1", "1"]);
  expect(await wall.text(".verdict")).toContain("What if");
  expect(await wall.text(".funnel-row.cut")).toContain("cut by Top-k");

  await wall.page.getByLabel("Find any word").fill("banana");
  await expect.poll(async () => (await wall.texts("li.funnel-row"))[0]).toMatch(/^[\d,]+·banana.*cut by Top-k/);

  await wall.withDials("Order", () => wall.button("Move Temperature earlier").click());
  await expect.poll(() => wall.texts(".stage-row b")).toEqual(["49,152", "49,152", "1"]);
  await wall.button("Dials as written").click();
  await expect.poll(() => wall.texts(".stage-row b")).toEqual(["49,152", "49,152"]);
  expect(await wall.text(".answer-text")).toBe(written);
});

test("a banned token and a saved preset", async () => {
  await wall.withDials("Favour and avoid", async () => {
    await wall.page.getByLabel("Find a token for Banned tokens").fill("Paris");
    await wall.button("·Paris").click();
    await wall.submit("A name for these dials", "No Paris");
    await wall.button("Delete the preset No Paris").waitFor();
  });
  await wall.choosePreset("Greedy");
  expect(await wall.ask("What is the capital of France?")).toContain("is Paris");
  await wall.choosePreset("No Paris");
  expect(await wall.askAgain()).not.toContain("is Paris");
});

test("branching from a guess, from typed words and from the explorer", async () => {
  const trunk = await wall.ask("What is the capital of France?");
  await wall.chips.getByText("Paris").click();
  const typed = await wall.answerTo(() => wall.submit("Or put your own words here", "Lyon"));
  expect(typed).toMatch(/^The capital of France is Lyon./);

  await wall.chips.first().click();
  const runnerUp = wall.page.locator(".funnel-row .branch").nth(1);
  const word = await runnerUp.textContent();
  expect(await wall.answerTo(() => runnerUp.click())).toMatch(new RegExp(`^${word}`));

  await wall.chips.first().click();
  await wall.openTab("Explore");
  const explored = await wall.answerTo(() => wall.page.locator(".explore .branch").nth(1).click());
  expect(explored).toMatch(/^The capital/);

  await wall.button("Branches").click();
  await expect.poll(() => wall.page.locator(".node").count()).toBe(4);
  for (const index of [0, 1]) await wall.page.locator(".node input").nth(index).check();
  expect(await wall.text(".parting > p")).toBe("They part after 5 tokens: The capital of France is");
  expect((await wall.texts(".parting .answer-text")).map((text) => text.slice(0, 5))).toEqual([" Pari", " Lyon"]);
  await wall.page.locator(".node button").first().click();
  await expect.poll(() => wall.texts(".exchange .answer-text")).toEqual([trunk]);
});

test("two answers that are the same are shown whole", async () => {
  const text = await wall.ask("What is the capital of France?");
  await wall.askAgain();
  await wall.button("Branches").click();
  for (const index of [0, 1]) await wall.page.locator(".node input").nth(index).check();
  expect(await wall.text(".parting > p")).toBe("They are the same, token for token.");
  expect(await wall.texts(".parting .answer-text")).toEqual([text, text]);
});

test("a question is put side by side from its answer, and the chat stays as it was", async () => {
  await wall.setUp({ dials: { max_tokens: 8 }, seed: 11 });
  const written = await wall.ask("What is the capital of France?");
  await wall.more("Side by side");
  await wall.pace("Start paused");
  await wall.submit("Your question", STORY);
  await wall.page.locator(".column .answer-status").nth(2).waitFor();
  await wall.button("Stop").click();
  await expect
    .poll(() => wall.texts(".column [data-stop]"))
    .toEqual(["0", "0.7", "1.2"].map((temperature) => expect.stringContaining(`Temperature ${temperature}`)));
  await wall.button("Wall").click();
  await expect.poll(() => wall.texts(".answer-text")).toEqual([written]);
  expect(await wall.page.locator(".versions").count()).toBe(0);
});
