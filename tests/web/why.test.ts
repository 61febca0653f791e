// Which words made it say that, one answer under two conditions, and reading a text.
import { readFileSync } from "node:fs";

import { expect, test } from "vitest";

import { downloaded } from "./browser.ts";
import { wallForEachTest } from "./each_test.ts";
import { GPT2, ON_SITE, SMOL } from "./live_wall.ts";
import { expectToFitEveryScreen } from "./screens.ts";
import type { WallPage } from "./wall_page.ts";

const FACT = "Its cat is called Marzipan.";

let wall: WallPage;
wallForEachTest(["--model", SMOL], (opened) => (wall = opened));

async function askWhy(system: string, question: string, token: string): Promise<void> {
  await wall.setUp({ system, dials: { max_tokens: 16, temperature: 0 } });
  await wall.ask(question);
  await wall.chips.getByText(token, { exact: true }).first().click();
  await wall.openTab("Which words");
}

/** A comparison downloads nothing, so the site must have had the other model once. */
async function haveGpt2(): Promise<void> {
  for (const name of ON_SITE ? [GPT2, SMOL] : []) {
    await wall.call("model", { name });
    await wall.page.locator(`.model-name[title^="${name}"]`).waitFor();
  }
}

async function savedCsv(name: string): Promise<string[]> {
  const file = await downloaded(wall.page, () => wall.button(`Save ${name} as CSV`).click());
  return readFileSync(file, "utf8").split("\r\n");
}

const verdict = () => expect.poll(() => wall.text(".finding"), { timeout: 60_000 });

test("a fact from the book is named, painted, and opened down to its words", async () => {
  await askWhy(`The bakery opens at six. ${FACT} Rye sells out first.`, "What is the bakery's cat called?", "Mar");
  await verdict().toMatch(new RegExp(`^Without ${FACT}, this falls from [\\d.]+% to 1 in`));
  expect(await wall.text(".why-selected q")).toBe("Marzipan");
  await wall.button("likelier: Marzipan").click();
  expect(await wall.text('.why-sentence[data-chosen="true"]')).toBe(FACT);
  await wall.page.locator(".chosen-piece .instead").waitFor();
  expect(await wall.text(".chosen-piece .instead")).not.toContain("Marzipan");
  await expectToFitEveryScreen(wall);
  await wall.page.reload();
  await verdict().toContain(FACT);

  // A word that waits has its sentence's paint. That state passes too soon to be caught, so it is set here.
  await expect.poll(() => wall.page.locator('.why-piece[data-waiting="true"]').count()).toBe(0);
  await wall.page.locator(".why-book .why-piece").evaluateAll((pieces) => {
    for (const piece of pieces) piece.setAttribute("data-waiting", "true");
  });
  for (const colorScheme of ["light", "dark"] as const) {
    await wall.page.emulateMedia({ colorScheme });
    expect(await wall.seriousAccessibilityFindings()).toEqual([]);
  }
});

test("what the model knew by itself is put down to the weights, and the work can be stopped", async () => {
  const idle = Array.from({ length: 14 }, (_, index) => `Shelf ${index} holds rye bread.`).join(" ");
  await askWhy(idle, "What is the capital of France?", "Paris");
  await wall.button("Stop measuring").click();
  const waiting = wall.page.locator('.why-piece[data-waiting="true"]');
  expect(await waiting.count()).toBeGreaterThan(0);
  await wall.button("Go on measuring").click();
  await verdict().toMatch(/^It came from the weights/);
  await expect.poll(() => waiting.count()).toBe(0);
});

test("a fact stated twice goes only when both are changed, and a new wording is followed", async () => {
  const again = "Everyone knows the cat Marzipan.";
  await askWhy(`${FACT} Rye sells out first. ${again}`, "What is the bakery's cat called?", "Mar");
  await wall.page.locator(".finding:not(:empty)").waitFor();
  const names = wall.page.locator(".why-book").getByText("Marzipan");
  const instead = () => expect.poll(() => wall.text('.after-edits[aria-busy="false"] .instead'), { timeout: 60_000 });
  await names.last().click();
  await wall.press("Strike out");
  await instead().toContain("Marzipan");
  await names.first().click();
  await wall.press("Reword");
  await wall.submit("Its new wording", "Its cat is called Whiskers.");
  await instead().toContain("Whiskers");
  expect(await wall.texts(".why-book del")).toEqual([FACT, again]);
  expect(await wall.text(".both-guesses > span")).toMatch(/^After 2 changes: 1 in/);
  await expectToFitEveryScreen(wall);
  await wall.press("Put all back");
  expect(await wall.texts(".why-book del")).toEqual([]);
  expect((await savedCsv("why")).join("\n")).toContain(`"system","sentence","${FACT}",-`);
});

test("three clicks say what 4 bits cost, and a prompt or a model can be changed instead", async () => {
  await haveGpt2();
  await wall.setUp({ system: FACT, dials: { max_tokens: 16, temperature: 0 } });
  const text = await wall.ask("What is the cat called?");
  for (const name of ["Why?", "Diff", "4-bit weights"]) await wall.button(name).click();
  await verdict().toMatch(/^The favourite changes at \d+ of \d+ tokens/);
  expect(await wall.text(".chosen-piece > p")).toMatch(/by 0\.\d*[1-9]\d* on average/);
  expect(text).toContain(await wall.text(".token-strip"));
  expect(await wall.texts(".both-guesses > span")).toEqual(["8-bit weights", "4-bit weights"]);
  await expectToFitEveryScreen(wall);

  await wall.press("Other prompt");
  await wall.page.getByLabel("The other system prompt").fill("Its cat is called Whiskers.");
  await expectToFitEveryScreen(wall);
  await wall.button("Compare").dblclick();
  await wall.page.locator(".both-guesses").waitFor();
  await expect.poll(() => wall.text(".prompt-change ins")).toContain("Whiskers");
  expect(await wall.text('.token-strip [aria-current="true"]')).toBe(" Mar");
  expect(await wall.texts(".best-guesses li:first-child .token-label")).toEqual(["·Mar", "·Wh"]);
  await wall.page.locator(".token-strip").press("ArrowRight");
  expect(await wall.text('.token-strip [aria-current="true"]')).not.toBe(" Mar");
  await expectToFitEveryScreen(wall);
  expect((await savedCsv("diff"))[0]).toBe('"text","p","p_other","kl","favourite_changes"');

  await wall.press("Other model");
  await wall.page.getByLabel("The other model").selectOption(GPT2);
  await expect.poll(() => wall.text(".chosen-piece > p"), { timeout: 60_000 }).toContain("lined up by text");
  await expectToFitEveryScreen(wall);
  expect((await wall.call("export")).answers).toHaveLength(1);
});

test("a pasted text, or the book, is coloured by surprise, and its table is safe in a spreadsheet", async () => {
  await wall.goTo("labs", "read");
  await expect.poll(() => wall.text('.token-strip [aria-current="true"]')).toBe(" t");
  await expectToFitEveryScreen(wall);
  await wall.page.getByLabel("Any text").fill("One <b>two</b> =1+1");
  await expect.poll(() => wall.text('.reading[aria-busy="false"] .token-strip')).toBe("One <b>two</b> =1+1");
  expect((await savedCsv("reading")).join("\n")).toContain(`,"' =",`);
  await wall.page.locator(".token-strip > span").first().click();
  expect(await wall.text(".reading section")).toContain("no odds");

  await wall.setUp({ system: FACT });
  await wall.goTo("book");
  await wall.press("Tokens");
  await wall.press("By surprise");
  expect(await wall.text(".token-strip")).toContain(FACT);
  await expectToFitEveryScreen(wall);
});

test("Side by side varies the prompt and the model, through a reload, and comes back to the model in use", async () => {
  await haveGpt2();
  await wall.setUp({ system: FACT, dials: { max_tokens: 24 } });
  await wall.goTo("compare");
  const column = (number: number) => wall.page.getByRole("region", { name: `Setting ${number}` });
  for (const number of [1, 2, 3]) {
    await column(number).locator("summary").click();
    await column(number).getByLabel("Temperature, typed").fill("0");
  }
  await column(2).getByLabel("Its system prompt").fill("Its cat is called Whiskers.");
  await column(3).getByLabel("Model of setting 3").selectOption(GPT2);
  await expectToFitEveryScreen(wall);
  await wall.submit("Your question", "What is the cat called?");
  await column(1).locator(".chip").first().waitFor();
  // On the site, a reload would cut off the answer that is being written.
  if (!ON_SITE) await wall.page.reload();
  await column(3).locator(".chip").first().waitFor();
  await wall.button("Ask all again").waitFor();
  const texts = await wall.texts(".column .answer-text");
  expect([texts[0], texts[1]]).toEqual([expect.stringContaining("Marzipan"), expect.stringContaining("Whiskers")]);
  expect((await wall.call("export")).answers.map(({ model }) => model.name)).toEqual([SMOL, SMOL, GPT2]);
  expect((await wall.call("model")).model.source).toBe(SMOL);
  await expectToFitEveryScreen(wall);
});

test("the list switches the precision, and only an answer's own precision runs it again", async () => {
  await wall.ask("Say hello.");
  await wall.goTo("models");
  await wall.page.getByLabel(`The precision for ${SMOL}`).selectOption("int4");
  await expect.poll(async () => (await wall.call("model")).model.precision).toBe("int4");
  await expectToFitEveryScreen(wall);
  await wall.goTo("chat");
  await wall.openTab("Funnel");
  await expect
    .poll(() => wall.text(".panel .writer-note"))
    .toMatch(/with 8-bit weights can run.*with 4-bit weights is loaded/);
  expect(await wall.text(".answer-status .used")).toContain("with 8-bit weights");
  expect(await wall.texts(".funnel-row")).toEqual([]);
  await wall.press("Switch to 8-bit weights");
  await wall.page.locator(".funnel .funnel-row").first().waitFor();
});
