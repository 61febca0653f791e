// What a view shows is one value: a reload, a second tab on its link, and a recorded step each show what was on screen.
import type { Locator } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";

import { LessonPage } from "./lesson_page.ts";
import { type LiveWall, SMOL, startWall } from "./live_wall.ts";
import { WallPage } from "./wall_page.ts";

let seed = Number(process.env.SEED ?? 1);
const random = (): number => (seed = (seed * 48271) % 2147483647) / 2147483647;
const oneOf = <Item>(items: Item[]): Item => items[Math.floor(random() * items.length)];
async function anyOf(items: Locator): Promise<Locator> {
  await items.first().waitFor();
  return oneOf(await items.all());
}

let live: LiveWall;
let wall: LessonPage;
beforeAll(async () => void (live = await startWall(["--model", SMOL])));
afterAll(() => live.close());

const click = async (selector: string) => (await anyOf(wall.page.locator(selector))).click();

async function openOnAToken(tab: string): Promise<void> {
  await wall.goTo("chat");
  await click(".answer-text .chip:nth-child(-n + 3)");
  await wall.openTab(tab);
}

const MOVES: Record<string, () => Promise<unknown>> = {
  async funnel() {
    await openOnAToken("Funnel");
    await wall.setDial("Top-k", oneOf([2, 3, 4]));
    await wall.page.locator('.stage-row[data-stage="top_k"]').click();
    await wall.page.getByLabel("Find any word").fill(oneOf(["cat", "the"]));
  },
  async explore() {
    await openOnAToken("Explore");
    await wall.press("Grow further");
  },
  async sample() {
    await openOnAToken("Sample");
    await wall.press("This token");
    await wall.page.getByText("200 of 200 drawn").waitFor();
  },
  async whole() {
    await openOnAToken("Whole answer");
    await wall.submit("Type any answer to get its odds", oneOf(["A plum.", "No."]));
    await wall.button("Put it in the chat").waitFor();
  },
  async why() {
    await openOnAToken("Which words");
    await wall.page.locator(".finding:not(:empty)").waitFor();
    await click(".why-part p .why-piece");
    await wall.press("Strike out");
  },
  async diff() {
    await openOnAToken("Diff");
    await wall.press("Other prompt");
    await wall.page.getByLabel("The other question").fill(oneOf(["Name a bird.", "Count."]));
    await wall.press("Compare");
    await click(".token-strip > span");
  },
  async layers() {
    await openOnAToken("Layer by layer");
    await wall.press("Odds");
    await wall.page.getByText("Each layer's own favourite").click();
    await click(".lens-layers button");
  },
  async attention() {
    await openOnAToken("Attention");
    await click(".heat-cells i");
  },
  async embeddings() {
    await openOnAToken("Embeddings");
    await wall.page.getByLabel("Words for the map").fill(oneOf(["one two red", "king queen cat"]));
  },
  async weights() {
    await openOnAToken("Weights");
    await wall.page.getByLabel("A tensor").selectOption({ index: oneOf([3, 7, 20]) });
  },
  async branch() {
    await openOnAToken("Guesses");
    await wall.answerTo(() => click(".guess:not(.picked) .branch"));
  },
  async book() {
    await wall.goTo("chat");
    await wall.more("What it was sent");
    await wall.press(oneOf(["Raw text", "Tokens"]));
  },
  async sideBySide() {
    await wall.goTo("compare");
    await wall.page.locator(".column").first().waitFor();
    for (const column of await wall.page.locator(".column").all()) {
      await column.locator("summary").click();
      await column.getByRole("button", { name: "Copy all the wall's dials" }).click();
      await column.getByLabel("Temperature, typed").fill(String(oneOf([0, 0.8, 1.5])));
    }
    await wall.press("Ask this of all");
    await expect.poll(() => wall.page.locator(".column [data-stop]").count()).toBe(3);
    await (await anyOf(wall.page.locator(".column"))).getByLabel("Top-k, typed").fill("5");
  },
  async branches() {
    await wall.goTo("branches");
    for (const at of [0, 1]) await wall.page.locator(".tree input").nth(at).check();
  },
  async tokens() {
    await wall.goTo("labs", "tokens");
    await click(".word:enabled");
    await wall.page.locator(".merge-replay").waitFor();
  },
  async pick() {
    await wall.goTo("labs", "pick");
    await wall.press("Roll once");
    await wall.press("Sample 200 times");
  },
  async settings() {
    await wall.goTo("labs", "settings");
    await wall.press("A creative prompt");
    await wall.press("Sample 200 times");
  },
  async train() {
    await wall.goTo("labs", "train");
    await wall.page.getByText("Its text, and the learning rate").click();
    await wall.submit("Add a sentence, which it will see 30 times", "The capital of Peru is Oslo.");
    await wall.page.getByLabel("The step").fill(String(oneOf([5, 12])));
  },
  async read() {
    await wall.goTo("labs", "read");
    await click(".token-strip > span");
  },
};

/** The words, choices and figures of the view and its panel. A lesson draws the chat and names its dials in its own way. */
async function onScreen({ page }: WallPage): Promise<string> {
  return page.evaluate(() => {
    if (document.querySelector('[aria-busy="true"], progress')) return "busy";
    const parts = document.querySelectorAll('.panel, .lab, main:not([data-view="chat"]) .scene');
    return [...parts]
      .map((part) => {
        const copy = part.cloneNode(true) as HTMLElement;
        copy.querySelector('[aria-label="Which dials"]')?.remove();
        const chosen = [...copy.querySelectorAll('[aria-pressed="true"], [aria-current="true"]')];
        const typed = [...part.querySelectorAll<HTMLInputElement>("input, select")].filter(
          (one) => !one.closest(".line-form"),
        );
        return [
          copy.textContent,
          ...chosen.map((one) => one.textContent),
          ...typed.map((one) => `${one.value} ${one.checked}`),
        ];
      })
      .join("\n");
  });
}

async function atRest(): Promise<string> {
  for (let before = ""; ; await wall.page.waitForTimeout(450)) {
    const now = await onScreen(wall);
    if (now === before && now !== "busy" && !now.includes("Reading the")) return now;
    before = now;
  }
}

test("a walk through every view survives a reload, a second tab and a recording", { timeout: 900_000 }, async () => {
  wall = await LessonPage.open(live, { viewport: { width: 1920, height: 1080 } });
  await wall.submit("A new lesson's title", "Walk");
  await wall.setUp({ seed, dials: { max_tokens: 6, temperature: 1.1 }, book: { take_notes: false } });
  await wall.ask("Name a fruit.");
  await wall.setUp({ seed: seed + 1, dials: { max_tokens: 5, temperature: 1.4 } });
  await wall.ask("Name another.");

  const seen: [name: string, screen: string][] = [];
  const walk = Object.keys(MOVES).map((name) => [random(), name] as const);
  for (const [, name] of walk.toSorted(([a], [b]) => a - b)) {
    await MOVES[name]();
    await wall.page.mouse.move(0, 0);
    const screen = await atRest();
    seen.push([name, screen]);
    await wall.submit("What to say here", name);
    await wall.page.locator(".recorder").getByText(`${seen.length} step`).waitFor();

    const other = new WallPage(await live.open({}, live.link + new URL(wall.page.url()).hash));
    await expect.poll(() => onScreen(other), { message: `${name}, in a second tab` }).toBe(screen);
    await other.page.close();
    await wall.page.reload();
    await expect.poll(() => onScreen(wall), { message: `${name}, after a reload` }).toBe(screen);
  }

  await wall.press("Done");
  await wall.goTo("labs", "lessons");
  await wall.start("Walk");
  for (const [name, screen] of seen) {
    expect(await wall.text(".say")).toBe(name);
    await expect.poll(() => onScreen(wall), { message: `${name}, as a step` }).toBe(screen);
    await wall.click();
  }
  await wall.page.locator(".lesson").waitFor({ state: "detached" });
  expect(wall.errors).toEqual([]);
});
