// The picture of the model.
import { expect, test } from "vitest";

import { wallForEachTest } from "./each_test.ts";
import { SMOL } from "./live_wall.ts";
import { expectToFitEveryScreen } from "./screens.ts";
import type { WallPage } from "./wall_page.ts";

let wall: WallPage;
wallForEachTest(["--model", SMOL], (opened) => (wall = opened));

async function open(station: string): Promise<void> {
  await wall.page.locator(".trip button").filter({ hasText: station }).first().click();
  await wall.settled();
}

test("a token's trip is drawn, and each station opens its part", async () => {
  await wall.setUp({ dials: { max_tokens: 8, temperature: 0.1, top_k: 7 } });
  await wall.ask("What is the capital of France?");
  await wall.chips.getByText("Paris").click();
  await wall.press("Inside");
  expect(await wall.texts(".station > b")).toEqual(["Tokens", "Embedding", "30 layers", "Scores", "Funnel", "Pick"]);
  expect(await wall.texts(".trip-funnel span")).toEqual(["49,152", "7", "1"]);
  expect(await wall.text(".finding")).toMatch(/^·Paris leads from layer \d+ on\. The layers count from 0 to 29/);
  await expectToFitEveryScreen(wall);

  await open("Embedding");
  await expect.poll(() => wall.text(".neighbours")).toContain("·was");
  await wall.page.getByLabel("Words for the map").fill("one, two <b>three</b>");
  await expect.poll(() => wall.texts(".word-map text")).toEqual(["one", "two", "<b>three</b>"]);
  await expectToFitEveryScreen(wall);
  await open("Tokens");
  await wall.page.locator(".heat-cells i").nth(31).click();
  expect(await wall.texts(".chooser b")).toEqual(["1", "1"]);
  await expectToFitEveryScreen(wall);
  await open("weights");
  await expect
    .poll(() => wall.text(".finding"))
    .toBe("The model is 135 million weights, for a vocabulary of 49,152 tokens.");
  await wall.page.reload();
  await wall.page.locator(".patch td").first().waitFor();
  await expectToFitEveryScreen(wall);

  await open("Funnel");
  await wall.page.locator(".stage-row").first().waitFor();
  expect(await wall.page.locator(".trip").count()).toBe(1);
  await wall.press("What else?");
  expect(await wall.page.locator(".trip").count()).toBe(0);
});

test("it follows an answer that is written a step at a time", async () => {
  await wall.ask("Hi");
  await wall.press("Inside");
  await wall.pace("Start paused");
  await wall.submit("Your question", "What is the capital of France?");
  for (const token of ["The", "·capital"]) {
    await wall.button("Step").click();
    await expect.poll(() => wall.page.locator(".station .chip").allTextContents()).toEqual([token]);
  }
  await wall.press("Stop");
});

test("the lab has the picture for any text", async () => {
  await wall.goTo("labs", "inside");
  await expectToFitEveryScreen(wall);
  await open("Embedding");
  await expect.poll(() => wall.page.url()).toContain("part=embeddings");
  await expectToFitEveryScreen(wall);
});

test("with the template off the model gets the words alone, and the chat is there afterwards", async () => {
  await wall.setUp({ dials: { max_tokens: 6 } });
  await wall.ask("Say hello.");
  const { id } = await wall.shownAnswer();
  await wall.page.getByLabel("System prompt").click();
  await wall.page.getByLabel("Chat template").uncheck();
  await wall.ask("The capital of France is");
  expect((await wall.shownAnswer()).prompt_ids).toHaveLength(5);
  await expectToFitEveryScreen(wall);
  await wall.page.reload();
  await wall.askAgain();
  expect((await wall.shownAnswer()).prompt_ids).toHaveLength(5);
  await wall.page.getByLabel("Chat template").check();
  await wall.ask("And again?");
  expect((await wall.shownAnswer()).parent).toBe(id);
});
