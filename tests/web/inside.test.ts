// Finding the part that did it, switching it off, patching and steering.
import { expect, test } from "vitest";

import { downloaded } from "./browser.ts";
import { wallForEachTest } from "./each_test.ts";
import { type LiveWall, ON_SITE, SMOL } from "./live_wall.ts";
import { expectToFitEveryScreen } from "./screens.ts";
import { WallPage } from "./wall_page.ts";

let wall: WallPage;
let live: LiveWall;
wallForEachTest(["--model", SMOL], (opened, running) => ([wall, live] = [opened, running]));

async function pinTheCapital(): Promise<void> {
  await wall.setUp({ raw: true, dials: { max_tokens: 8, temperature: 0 } });
  await wall.ask("The capital of France is");
  await wall.chips.getByText("Paris", { exact: true }).first().click();
}

const finding = () => expect.poll(() => wall.text(".finding"));
const bar = (page = wall.page) => page.getByRole("region", { name: "Edits to the model" });

test("from the weights to a part, which is switched off, tried, kept and cleared", async () => {
  await pinTheCapital();
  await wall.openTab("Which words");
  await wall.button("Where in the weights?").click();
  await wall.submit("another word", "Rome");
  await finding().toMatch(
    /^Most of the direct push toward Paris rather than Rome comes from (head|MLP) .* the odds fall from/,
  );
  await expectToFitEveryScreen(wall);

  await wall.page.locator('.heat-cells [title^="MLP 0:"]').click();
  await wall.press("Switch off");
  await expect.poll(() => wall.text(".under-edits .instead")).toMatch(/go on: (?!…|Paris)/);
  await wall.page.reload();
  await bar().getByText("MLP 0 off").waitFor();
  await finding().toContain("Paris rather than Rome");
  await expectToFitEveryScreen(wall);

  // An edit is an experiment of this tab's, and the chat stays as it is.
  await wall.button("Rewrite the whole answer").click();
  await wall.page.locator(".under-edits [data-stop]").getByText("Edited: MLP 0 off").waitFor();
  expect(await wall.text(".exchange .answer-status")).not.toContain("Edited");
  expect((await wall.call("setup")).edits.off).toEqual([]);

  await wall.press("Keep for this chat");
  await bar().getByText("This chat's edits").waitFor();
  if (!ON_SITE) {
    const second = new WallPage(await live.open());
    await bar(second.page).getByText("MLP 0 off").waitFor();
    await second.page.close();
  }
  await wall.askAgain();
  expect(await wall.text(".exchange .answer-status")).toContain("Edited: MLP 0 off");
  await wall.openTab("Diff");
  await wall.press("No edits");
  await wall.page.locator(".token-strip").waitFor();
  await wall.press("Clear edits");
  await bar().waitFor({ state: "detached" });
});

test("a patch finds where the country is held, and then its heads", async () => {
  await pinTheCapital();
  await wall.openTab("Patch");
  await wall.page.getByLabel("The other question").fill("The capital of Italy is");
  await wall.press("Patch it in");
  // In transformers, the fact moves from the country to the last token between layers 20 and 24.
  const found = /^Paris against Rome .* lies at ·France up to layer 2[0-3], and at the last token from layer 2[1-4] on/;
  await finding().toMatch(found);
  await expectToFitEveryScreen(wall);
  await wall.page.reload();
  await finding().toMatch(found);
  await wall.page.locator(".heat-cells i").last().click();
  await finding().toMatch(/At ·is, head 2[1-4]\.\d carries most/);

  await wall.page.getByLabel("The other question").fill("The capital of the United Kingdom is");
  await wall.press("Patch it in");
  await wall.page.getByText("These have no partner: ·France here, and ·the·United·Kingdom there.").waitFor();
});

test("the lens follows a typed token at every position", async () => {
  await pinTheCapital();
  await wall.openTab("Layer by layer");
  await wall.page.getByText("Follow a token through the whole text").click();
  await wall.submit("A token to follow", "France");
  await wall.page.getByText("How near ·France is to coming next").waitFor();
  expect(await wall.texts(".heat-row")).toEqual(["The", "·capital", "·of", "·France", "·is", "Layer"]);
  await expectToFitEveryScreen(wall);
});

test(
  "a slider moves the guesses, outlasts a reload, and stays with its conversation",
  { timeout: 600_000 },
  async () => {
    await wall.setUp({ dials: { max_tokens: 16, temperature: 0 } });
    await wall.ask("Name a place that you like.");
    await wall.openTab("Steer");
    await wall.button("the sea").click();
    const slider = bar().getByRole("slider", { name: "the sea" });
    await slider.waitFor({ timeout: 500_000 });
    const guesses = async (strength: string): Promise<string[]> => {
      await slider.fill(strength);
      await wall.page.locator(".under-edits").waitFor();
      await wall.settled();
      return wall.texts(".under-edits .best-guesses");
    };
    const [plain, steered] = await guesses("1");
    expect(steered).not.toBe(plain);
    expect(await guesses("0")).toEqual([plain, plain]);
    await guesses("0.8");
    await expectToFitEveryScreen(wall);
    await wall.page.reload();
    await expect.poll(() => slider.inputValue()).toBe("0.8");

    await wall.page.getByText("Files for llama.cpp").click();
    const file = await downloaded(wall.page, () => wall.button("Export").click());
    await wall.page.getByLabel("Import a control vector").setInputFiles(file);
    await expect.poll(() => bar().getByRole("slider").count()).toBe(2);
    await wall.call("clear", {});
    await bar().waitFor({ state: "detached" });
  },
);
