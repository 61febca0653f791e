// The panel and the dials say what is so, and the pointer and the keys do what is expected of them.
import { expect, test } from "vitest";

import { wallForEachTest } from "./each_test.ts";
import { SMOL } from "./live_wall.ts";
import { overHttp } from "./over_http.ts";
import type { WallPage } from "./wall_page.ts";

const FRANCE = "What is the capital of France?";
let wall: WallPage;
wallForEachTest(["--model", SMOL], (opened) => (wall = opened));

const tokenInPanel = () => wall.text(".where > .quiet");
const typed = (label: string) => wall.page.getByLabel(`${label}, typed`);

test("a finished answer rests on the word that the model expected least", async () => {
  await wall.setUp({ dials: { max_tokens: 24 } });
  await wall.ask("Why is the sky blue?");
  const { tokens } = (await wall.shownAnswer()) as { tokens: { text: string; p: number }[] };
  const [least] = tokens.filter(({ text }) => /^ ?[a-z]+$/i.test(text)).toSorted((a, b) => a.p - b.p);
  expect(await tokenInPanel()).toBe(`Token ${tokens.findIndex((token) => token === least) + 1}`);
});

test("the funnel's dials start from those of the answer, and moving one keeps the others", async () => {
  await wall.setUp({ dials: { temperature: 1, min_p: 0.05, max_tokens: 8 } });
  await wall.ask(FRANCE);
  await wall.choosePreset("Greedy");
  await wall.chips.first().click();
  await expect.poll(() => typed("Temperature").inputValue()).toBe("1");
  expect(await wall.text(".whose-dials")).toContain("the next answer keeps: Temperature 0 (greedy).");

  await wall.setDial("Top-k", 2);
  const stages = () => wall.page.locator("[data-stage]").evaluateAll((all) => all.map((one) => one.dataset.stage));
  await expect.poll(stages).toEqual(["top_k", "min_p", "temperature"]);
  await expect
    .poll(async () => (await wall.call("setup")).dials)
    .toMatchObject({ temperature: 1, min_p: 0.05, top_k: 2 });
});

test("a count may be typed with a comma, and a refused number changes nothing", async () => {
  const retype = async (label: string, text: string) => {
    await wall.page.getByRole("slider", { name: label }).focus();
    await typed(label).selectText();
    await typed(label).pressSequentially(text);
  };
  await retype("Top-k", "1,000");
  await typed("Top-k").blur();
  expect(await typed("Top-k").inputValue()).toBe("1000");
  await retype("Temperature", "1,000");
  expect(await wall.text("[role=alert]")).toBe("That is not a number.");
  await wall.setDial("Length limit", 1, "Ending");
  await wall.ask(FRANCE);
  expect((await wall.shownAnswer()).dials).toMatchObject({ top_k: 1000, temperature: 0 });
});

test("Whole answer counts the end token only if its box is ticked, and leaves the chat alone", async () => {
  const written = await wall.ask("What do bees make?");
  const { id } = await wall.shownAnswer();
  await wall.openTab("Whole answer");
  await wall.page.getByLabel("Count the odds").uncheck();
  await wall.submit("Type any answer", "Bees make honey");
  await wall.page.locator(".whole", { hasText: "these 4 tokens" }).waitFor();
  const odds = (await wall.texts(".whole li.funnel-row > :nth-child(3)")).map(
    (text) => parseFloat(text.replace(">", "")) / 100,
  );
  const total = parseFloat((await wall.texts(".totals dd"))[0] ?? "");
  expect(total).toBeCloseTo(100 * odds.reduce((all, p) => all * p), 0);
  expect(total).toBeGreaterThan(10);
  expect(await wall.text(".whole")).not.toContain("<|im_end|>");

  await wall.page.getByLabel("Count the odds").click();
  await expect.poll(() => wall.text(".whole")).toMatch(/these 5 tokens.*1 in .*<\|im_end\|>/);
  expect(await wall.text(".answer-text")).toBe(written);
  expect((await wall.shownAnswer()).id).toBe(id);
  await wall.button("Put it in the chat").click();
  await expect.poll(() => wall.text(".answer-text")).toBe("Bees make honey<|im_end|>");
});

test("Sample's counts go when its dials or its token change", async () => {
  await wall.setUp({ dials: { temperature: 1, max_tokens: 4 } });
  await wall.ask(FRANCE);
  await wall.chips.first().click();
  await wall.openTab("Sample");
  for (const change of [() => wall.setDial("Temperature", 0.5), () => wall.chips.nth(1).click()]) {
    await wall.button("This token").click();
    await expect.poll(() => wall.text(".tally [role=status]")).toContain("200 of 200");
    expect((await wall.texts("li.tally-row b")).reduce((sum, count) => sum + Number(count), 0)).toBe(200);
    await change();
    await expect.poll(() => wall.text(".tally")).toBe("");
  }
});

test("draws that are too unlikely for a row of their own are listed under everything else", async () => {
  await wall.setUp({ dials: { temperature: 2, max_tokens: 2 }, seed: 1 });
  await wall.ask("Name a colour.");
  await wall.chips.first().click();
  await wall.openTab("Sample");
  await wall.button("This token").click();
  await expect.poll(() => wall.text(".tally [role=status]")).toContain("200 of 200");
  const rest = Number(await wall.text('li.tally-row:has-text("everything else") b'));
  const examples = (await wall.texts(".tally-row.example > :last-child")).map(Number);
  expect(examples.length).toBeGreaterThan(1);
  expect(examples.reduce((sum, count) => sum + count)).toBeLessThanOrEqual(rest);
});

test("the pointer can cross other tokens on its way to a guess, and the list stays", async () => {
  await wall.ask(FRANCE);
  const guesses = await wall.guessesAt(1);
  const [from, to] = [
    await wall.chips.nth(1).boundingBox(),
    await wall.page.locator(".guess .branch").nth(1).boundingBox(),
  ];
  if (!from || !to) throw new Error("The token or its guess is not showing");

  // The page's clock is ours from here, so that the hand is as quick on a busy machine as on an idle one.
  await wall.holdClock();
  for (let x = from.x + 10; x < to.x; x += 60) {
    await wall.page.mouse.move(x, from.y + from.height / 2);
    await wall.page.clock.runFor(50);
  }
  await wall.page.mouse.move(to.x + 5, to.y + 5);
  await wall.page.clock.runFor(5000);
  await wall.page.clock.resume();
  await wall.settled();
  expect(await tokenInPanel()).toBe("Token 2");
  expect(await wall.texts(".guesses li")).toEqual(guesses);
});

test("Home, End and Enter work after the arrow keys, and Escape closes the nearest thing", async () => {
  const press = (key: string) => wall.page.keyboard.press(key);
  await wall.ask(FRANCE);
  await press("ArrowRight");
  await press("End");
  await expect.poll(tokenInPanel).toBe(`Token ${await wall.chips.count()}`);
  await press("Home");
  await expect.poll(tokenInPanel).toBe("Token 1");
  await press("Enter");

  const search = wall.page.getByLabel("Find any word");
  await search.fill("banana");
  await press("Escape");
  expect(await search.inputValue()).toBe("");
  await wall.button("More dials").click();
  await press("Escape");
  await wall.page.locator(".more-dials").waitFor({ state: "detached" });
  expect(await search.count()).toBe(1);
  await press("Escape");
  await wall.page.locator(".guesses").waitFor();
});

overHttp("saving a preset asks before it replaces one, and makes no twins", async () => {
  const saved = async () => (await wall.call("presets")).presets.filter((preset: { saved: boolean }) => preset.saved);
  const name = wall.page.getByLabel("A name for these dials");
  const saveAnswering = async (how: "accept" | "dismiss") => {
    const asked = wall.page.waitForEvent("dialog").then(async (dialog) => (await dialog[how](), dialog.message()));
    await wall.submit("A name for these dials", "mine ");
    expect(await asked).toBe("Replace the preset “Mine”?");
  };
  await wall.button("More dials").click();
  await wall.submit("A name for these dials", "Greedy");
  await expect.poll(() => wall.text(".more-dials .problem")).toContain("“Greedy” comes with the program");
  expect(await name.inputValue()).toBe("Greedy");
  await wall.submit("A name for these dials", " Mine ");
  await expect.poll(() => name.inputValue()).toBe("");

  await wall.setDial("Temperature", 0.4);
  const listed = wall.page.waitForResponse("**/api/presets");
  await saveAnswering("dismiss");
  await (await listed).finished();
  await wall.settled();
  expect(await saved()).toMatchObject([{ name: "Mine", dials: { temperature: 0 } }]);
  await saveAnswering("accept");
  await expect.poll(saved).toMatchObject([{ name: "Mine", dials: { temperature: 0.4 } }]);
});
