// Side by side and the comparison of models, which leave the chat alone until an answer is kept.
import { expect, test } from "vitest";

import { DOUBLE } from "./browser.ts";
import { wallForEachTest } from "./each_test.ts";
import { GPT2, ON_SITE, SMOL } from "./live_wall.ts";
import { overHttp } from "./over_http.ts";
import type { WallPage } from "./wall_page.ts";

const FRANCE = "What is the capital of France?";
const SKY = "Why is the sky blue?";
const LOADING = { timeout: 500_000 };
let wall: WallPage;
wallForEachTest(["--model", SMOL], (opened) => (wall = opened));

const column = (number: number) => wall.page.getByRole("region", { name: `Setting ${number}` });
const headings = () => wall.texts(".column summary");
const questions = async () => (await wall.texts(".exchange h2")).map((text) => text.trim());
const answers = async () => (await wall.call("export")).answers;
const ended = (count: number) => expect.poll(() => wall.page.locator(".column [data-stop]").count()).toBe(count);

/** Asks in the chat, and goes to Side by side. Gives the chat's answer. */
async function askAndGoAside(): Promise<string | null> {
  await wall.setUp({ dials: { max_tokens: 8 }, seed: 11, book: { take_notes: false } });
  const text = await wall.ask(FRANCE);
  await wall.more("Side by side");
  return text;
}

/** Starts every column paused, writes `tokens` in each, and stops them. */
async function askAll(tokens: number, act = () => wall.button("Ask this of all").click()): Promise<void> {
  await wall.page.locator(".column").first().waitFor();
  const columns = await wall.page.locator(".column").count();
  await wall.pace("Start paused");
  await act();
  await expect.poll(() => wall.page.locator(".column").getByText("Paused.").count()).toBe(columns);
  for (let written = 1; written <= tokens; ++written) {
    await wall.button("Step").click();
    await expect.poll(() => wall.page.locator(".column .chip").count()).toBe(columns * written);
  }
  await wall.button("Stop").click();
  await ended(columns);
}

async function setTemperature(number: number, temperature: number): Promise<void> {
  await column(number).locator("summary").click();
  await column(number).getByLabel("Temperature, typed").fill(String(temperature));
  await column(number).locator("summary").click();
}

test("a double click on Ask this of all asks each column once, Stop ends them all, and the chat goes on", async () => {
  const text = await askAndGoAside();
  await askAll(1, () => wall.button("Ask this of all").dblclick());
  const stops = (await answers()).slice(1).map(({ ending }: { ending: { stop: string } }) => ending.stop);
  expect(stops).toEqual(["stopped", "stopped", "stopped"]);
  await wall.press("Wall");
  expect(await wall.texts(".answer-text")).toEqual([text]);
  await wall.ask("And of Italy?");
  expect((await wall.shownAnswer()).parent).toBe((await answers())[0].id);
});

overHttp("no column goes while the answers start one by one", async () => {
  await askAndGoAside();
  const { promise: released, resolve: release } = Promise.withResolvers();
  await wall.page.route("**/api/answers", async (route) => {
    if (route.request().postDataJSON().aside.column > 0) await released;
    await route.continue();
  });
  await wall.button("Ask this of all").click();
  await ended(1);
  expect(await headings()).toEqual(["Temperature 0 (greedy)", "Temperature 0.7", "Temperature 1.2"]);
  release(undefined);
  await ended(3);
});

test("a heading that its answer no longer fits says so, and a reload keeps the columns", async () => {
  await askAndGoAside();
  await column(3).locator("summary").click();
  await wall.press("Remove this setting");
  await setTemperature(2, 0.9);
  await askAll(2);
  const written = await wall.texts(".column .answer-text");
  await setTemperature(2, 1.5);
  expect(await column(2).locator(".outdated").textContent()).toContain("Not asked with this setting yet");

  await wall.page.reload();
  await expect.poll(headings).toEqual(["Temperature 0 (greedy)", "Temperature 1.5"]);
  expect(await wall.texts(".column .answer-text")).toEqual(written);
  expect(await column(2).locator(".used").textContent()).toContain("Temperature 0.9");
  expect(await wall.page.locator(".outdated").count()).toBe(1);
});

test("a guess clicked in a column goes on there with that column's dials, can be stopped, and can be kept", async () => {
  const text = await askAndGoAside();
  await askAll(2);
  await column(3).locator(".chip").nth(1).click();
  await wall.openTab("Guesses");
  await wall.pace("Start paused");
  await wall.page.locator(".guess:not(.picked) .branch").first().click();
  await ended(2);
  await wall.button("Step").click();
  await column(3).locator(".by-hand").waitFor();
  await wall.button("Stop").click();
  await ended(3);
  expect(await column(3).locator(".used").textContent()).toBe("Temperature 1.2 · seed 11");
  const branch = await column(3).locator(".answer-text").textContent();

  await wall.press("Wall");
  expect(await wall.texts(".answer-text")).toEqual([text]);
  await wall.more("Side by side");
  await column(3).getByRole("button", { name: "Keep in the chat" }).click();
  await expect.poll(() => wall.texts(".exchange .answer-text")).toEqual([branch]);
  expect(await wall.text(".versions")).toContain("Answer 2 of 2");
});

test("Side by side offers the chat's last question, also after the chat has gone back to an earlier one", async () => {
  await askAndGoAside();
  await wall.press("Wall");
  await wall.more("Edit question");
  await wall.answerTo(() => wall.submit("The question, edited", SKY));
  await wall.more("Side by side");
  await askAll(0);
  await wall.press("Wall");
  await wall.button("Earlier answer").click();
  await expect.poll(questions).toEqual([FRANCE]);
  await wall.more("Side by side");
  expect(await wall.text("h2.compared")).toBe(SKY);
  await askAll(0);
  expect(await wall.text("h2.compared")).toBe(FRANCE);
});

/** Asks in the chat, and makes ready to compare the model with GPT-2. Gives the chat's answer. */
async function askAndTickModels(): Promise<string | null> {
  await wall.setUp({ dials: { max_tokens: 8 }, book: { take_notes: false } });
  const text = await wall.ask(FRANCE);
  await wall.page.locator(".model-name").click();
  await wall.page.getByLabel(`Compare ${GPT2}`).check();
  return text;
}

async function comparisonEnded(): Promise<void> {
  await wall.button("Compare").waitFor(LOADING);
  await expect.poll(() => wall.text(".model-name")).toBe("SmolLM2-135M-Instruct");
}

test("two models answer one question through a reload, and the chat stays until one is kept", LOADING, async () => {
  const text = await askAndTickModels();
  await expect.poll(() => wall.text(`tr:has-text("${GPT2}")`)).toMatch(/124 million.*50,257.*1,024/);
  await wall.page.getByLabel("One question for all").fill(SKY);
  await wall.button("Compare").click(DOUBLE);
  await wall.page.locator(".result-figures").first().waitFor();
  // The site's core ends with its page, so there only a finished comparison can outlast a reload.
  if (ON_SITE) await comparisonEnded();
  await wall.page.reload();
  await comparisonEnded();
  expect(await wall.texts(".model-result h3")).toEqual([SMOL, GPT2]);
  expect(await wall.text(".result-figures")).toMatch(/^8 tokens written in .* a second$/);
  expect(await wall.page.getByLabel("One question for all").inputValue()).toBe(SKY);
  expect(await answers()).toHaveLength(3);

  await wall.press("Wall");
  expect(await wall.texts(".answer-text")).toEqual([text]);
  await wall.page.locator(".model-name").click();
  await wall.page.getByRole("button", { name: "Keep in the chat" }).first().click();
  await expect.poll(questions).toEqual([SKY]);
});

test("a comparison can be stopped, and the wall keeps its model", LOADING, async () => {
  await askAndTickModels();
  await wall.setUp({ dials: { max_tokens: 2000, temperature: 1, banned_tokens: [0, 2] } });
  await wall.submit("One question for all", SKY);
  await wall.page.locator(".result-text", { hasNotText: "Waiting" }).waitFor();
  await wall.button("Stop comparing").click();
  await comparisonEnded();
  expect(await wall.texts(".model-result")).toContain(`${GPT2}Stopped before its turn.`);
  expect(await answers()).toHaveLength(2);
});

test("a question that every model refuses stays in its box, with the reason", LOADING, async () => {
  await askAndTickModels();
  const long = "word ".repeat(9000);
  await wall.submit("One question for all", long);
  await expect.poll(() => wall.page.locator(".model-result .problem").count(), LOADING).toBe(2);
  await comparisonEnded();
  expect(await wall.text(".model-result .problem")).toMatch(/does not fit.*context of 1,?024/);
  expect(await wall.page.getByLabel("One question for all").inputValue()).toBe(long);
});

test("two models that wrote one text are named, and are not called the same token for token", LOADING, async () => {
  await wall.setUp({ system: "", dials: { max_tokens: 2 }, book: { take_notes: false } });
  await wall.ask(FRANCE);
  const switchTo = async (name: string) => {
    await wall.call("model", { name });
    await wall.page.locator(".model-name", { hasText: name.split("/")[1] }).waitFor(LOADING);
  };
  const { id } = await wall.shownAnswer();
  const write = () => wall.call(`answers/${id}/branch`, { position: 0, text: "Paris.", goes_on: false });
  await wall.answerTo(write);
  await switchTo(GPT2);
  await wall.answerTo(write);
  await switchTo(SMOL);
  await wall.press("Branches");
  for (const index of [1, 2]) await wall.page.locator(".node input").nth(index).check();
  await expect.poll(() => wall.text(".parting > p")).toBe("Two models wrote the same text.");
  expect(await wall.texts(".parting h3")).toEqual(["SmolLM2-135M-Instruct", "gpt2"]);
  expect(await wall.texts(".parting .answer-text")).toEqual(["Paris.", "Paris."]);

  // GPT-2 can stand in only where the book is the question alone, and says so where it is not.
  const briefed = await wall.call("answers", {
    question: FRANCE,
    system: "Be brief.",
    dials: { max_tokens: 1 },
    alone: true,
  });
  await switchTo(GPT2);
  await expect(wall.call(`answers/${briefed.id}/branch`, { position: 0, text: "Paris." })).rejects.toThrow(
    "is a base model, which cannot edit a chat",
  );
  await switchTo(SMOL);
});
