import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "vitest";

import { printedPages } from "./browser.ts";
import { type LiveWall, ON_SITE, SMOL, startWall } from "./live_wall.ts";
import { overHttp } from "./over_http.ts";
import { SCREENS, WallPage } from "./wall_page.ts";

let live: LiveWall;
let wall: WallPage;

async function openLab(lab: string, screen?: object, from = live): Promise<WallPage> {
  const opened = new WallPage(await from.open(screen, `${from.link}#lab=${lab}`));
  await opened.page.locator(".lab").waitFor({ timeout: 500_000 });
  await opened.settled();
  return opened;
}

/** Follows the lab's own link in a new tab, and finds the same there. */
async function expectLinkToRestore(selector: string): Promise<void> {
  const link = new URL((await wall.offeredLink(wall.button("Save a finding"))).link);
  const shown = await wall.texts(selector);
  const other = await openLab(link.hash.replace("#lab=", ""));
  await expect.poll(() => other.texts(selector)).toEqual(shown);
  // On the site, the new tab has taken the old one's place.
  if (ON_SITE) wall = other;
  else await other.page.close();
}

beforeAll(async () => {
  live = await startWall(["--model", SMOL]);
  // The labs open before the model is there, and start again when it comes.
  const page = await live.open();
  await page.locator(".model-name").waitFor({ timeout: 500_000 });
  await page.close();
});
afterAll(() => live.close());
beforeEach(async () => {
  wall = await openLab("tokens");
});
afterEach(async () => {
  await wall.page.close();
  expect(wall.errors).toEqual([]);
});

test("tokens: three vocabularies, a word's merges, and a book's count", async () => {
  await wall.page.getByLabel("Any text").fill("Hello world <b>🍕");
  const gpt2 = '[data-vocabulary="gpt2"]';
  await expect.poll(async () => (await wall.texts(`${gpt2} .box`)).slice(0, 2)).toEqual(["Hello15496", "·world995"]);
  expect(await wall.page.locator("[data-vocabulary]").count()).toBe(3);
  expect(await wall.page.locator(`${gpt2} .piece`).count()).toBe(3);
  await wall.page.locator(`${gpt2} .word`).nth(1).click();
  await expect.poll(() => wall.text(".merge-replay")).toContain("It starts as 6 bytes");
  await expectLinkToRestore(".box");
  await wall.button("Play").click();
  await expect.poll(() => wall.texts(".merge-replay .box")).toEqual(["·world995"]);

  await wall.drop({ "book.txt": Buffer.from("Hello world ".repeat(1000).trim()) });
  await expect.poll(() => wall.text('[aria-label="Count a book"]')).toContain("2,000 words, 11,999 characters");
  expect(await wall.texts('[aria-label="Count a book"] b')).toEqual(["2,000", "2,000", "2,000"]);
});

test("a vocabulary is built forward and back", async () => {
  await wall.press("2 Build a vocabulary");
  expect(await wall.text(".lab-lead")).toContain("Next: e + s, seen 9 times. It wins the tie");
  await wall.press("After 8 merges");
  expect(await wall.texts('[aria-label="New words"] li')).toEqual([
    "newest_1 token",
    "lowest_2 tokens",
    "wider_6 tokens",
  ]);
  await wall.press("‹ Back");
  expect(await wall.text(".lab-lead")).toContain("7 merges made. Next: new + est_, seen 6 times.");
  await expectLinkToRestore(".symbol");
});

test("a wrong city comes up, and the sentence carries on", async () => {
  await wall.press("3 Pick the next token");
  await wall.press("Make a wrong city come up");
  await wall.press("Sample 200 times");
  const [right = 0, wrong = 0, junk = 0] = (await wall.texts("[data-verdict] b")).map(Number);
  expect([right > 20, wrong > 20, right + wrong + junk]).toEqual([true, true, 200]);
  await wall.press("·Mar");
  await wall.press("Carry on with no dice");
  expect(await wall.text(".passage")).toContain("The capital of France is Marseille.");
  const before = await wall.chips.count();
  await wall.press("Roll once");
  expect([await wall.chips.count(), await wall.page.locator(".dice").count()]).toEqual([before + 1, 1]);
  await expectLinkToRestore(".passage");
});

test.for(["pick", "settings"])("%s judges a text only by its own key", async (lab) => {
  await wall.page.goto(`${live.link}#lab=${lab}&temperature=0`);
  const verdicts = async (): Promise<string[]> => {
    await wall.press("Sample 200 times");
    return wall.page.locator(".drawn-tally").first().locator("[data-verdict]").allTextContents();
  };
  const text = wall.page.locator(".text-box textarea").first();
  expect(await verdicts()).toEqual(["✓ 200 right ", "✗ 0 wrong ", "? 0 junk "]);
  await text.fill("The capital of Italy is");
  expect([await wall.texts(".drawn-tally, .came-up"), await verdicts()]).toEqual([[], []]);
  await wall.page.getByLabel("Right answer").fill("Rome");
  expect(await verdicts()).toEqual(["✓ 200 right ", "? 0 other "]);
  await text.fill("The capital of Spain is");
  expect(await verdicts()).toEqual([]);

  // A link that brings its own key.
  await wall.page.goto(`${live.link}#lab=${lab}&temperature=0&text=The+capital+of+Italy+is&right=Milan&wrong=Rome`);
  await expect.poll(() => text.inputValue()).toBe("The capital of Italy is");
  expect(await verdicts()).toEqual(["✓ 0 right ", "✗ 200 wrong ", "? 0 junk "]);
});

test("links that version 1.0.0 made open their lab as it was", async () => {
  const follow = async (link: string): Promise<void> => {
    await wall.page.goto(`${live.link}#${link}`);
    await wall.page.locator(`[data-lab="${new URLSearchParams(link).get("lab")}"]`).waitFor();
    await wall.settled();
  };
  const dial = (label: string): Promise<string> => wall.page.getByLabel(`${label}, typed`).inputValue();
  await follow("lab=tokens&text=Hello&vocabulary=gpt2&word=Hello");
  expect(await wall.text(".merge-replay")).toContain("It starts as 5 bytes");
  await follow("lab=vocabulary&text=aa+aa+ab&merges=1&test=aab");
  expect(await wall.texts('[aria-label="New words"] li')).toEqual(["aab_3 tokens"]);
  // In SmolLM2's tokenizer.json, token 7042 is " Paris".
  await follow(`lab=pick&picked=7042&model=${encodeURIComponent(SMOL)}&temperature=2&top_k=8`);
  expect([await wall.text(".passage"), await dial("Top-k")]).toEqual(["The capital of France is Paris", "8"]);
  await follow("lab=loop&rounds=4&model=llama-3.1-70b&devices=2&context=32000");
  expect(await wall.text('[aria-label="This round"] h3')).toBe("Decode 3");
  // 70.55 billion weights of 2 bytes and 32,000 tokens of 327,680 bytes, on two cards of 80 GB.
  expect(await wall.text(".ceiling")).toMatch(/^It fits: 151.6 GB in 160.0 GB.*Prefill of 32,000 tokens/);
  await follow("lab=settings&text=Once+upon+a&story=true&temperature=1.5&temperature_first=false&right=&wrong=");
  expect([await wall.page.getByLabel("The task").inputValue(), await dial("Temperature")]).toEqual(["stories", "1.5"]);
  await follow("lab=inside&text=Monday,+Tuesday,&layer=3&head=2");
  expect(await wall.text(".painted")).toBe("Monday, Tuesday,");
  await follow("lab=glossary&search=top+p");
  expect((await wall.texts("dt"))[0]).toBe("Top-p");
});

overHttp("a roll goes with its dials, and slow work does not overwrite a new text", async () => {
  await wall.press("3 Pick the next token");
  await wall.press("Roll once");
  expect(await wall.page.locator(".dice").count()).toBe(1);
  await wall.setDial("Top-k", 2);
  await expect.poll(() => wall.page.locator(".dice").count()).toBe(0);

  const typed = Promise.withResolvers<undefined>();
  await wall.page.route("**/labs/next", (route) => typed.promise.then(() => route.continue()));
  await wall.page.route("**/labs/draw", (route) => typed.promise.then(() => route.continue()));
  await wall.button("Make a wrong city come up").click();
  await wall.page.getByLabel("The start.").fill("My own text");
  let draws = 0;
  const allTried = wall.page.waitForResponse((reply) => reply.url().endsWith("/labs/draw") && ++draws === 4);
  typed.resolve(undefined);
  await (await allTried).finished();
  await wall.settled();
  expect(await wall.text(".passage")).toBe("My own text");
});

overHttp("the loop opens on its prefill, and each round's ceiling is for that round's tokens", async () => {
  await wall.press("4 The generation loop");
  expect([await wall.texts(".measured li > :first-child"), await wall.texts(".ceiling")]).toEqual([
    ["Prefill, 14 tokens"],
    [],
  ]);
  const contexts: number[] = [];
  wall.page.on("request", (request) => {
    if (request.url().endsWith("/labs/cost")) contexts.push(request.postDataJSON().context);
  });
  await wall.press("Four rounds, beside this machine's ceiling");
  expect(await wall.texts(".round-figures tbody td:nth-child(2)")).toEqual(["14", "1", "1", "1"]);
  expect([contexts, await wall.page.locator(".ideal").count()]).toEqual([[14, 14, 15, 16], 4]);

  await wall.page.getByText("The ideal ceiling, for any model").click();
  await expect.poll(() => wall.texts(".ceiling .lab-lead")).toEqual(["It fits", "16.2 ms", "4.8 ms"]);
  // 32 layers × 8 KV heads × 128 numbers × a key and a value × 2 bytes.
  expect(await wall.text(".ceiling")).toContain("128 KiB of cache a token (131,072 bytes)");
  await wall.press("70B on one H100");
  expect(await wall.text(".ceiling")).toContain("It does not fit");
  await expectLinkToRestore(".round, .ceiling");
});

test("three settings cross out different tokens, and the order changes who survives", async () => {
  await wall.press("5 Three settings");
  const survivors = async (): Promise<number[]> =>
    (await wall.texts(".survivors b")).map((text) => parseInt(text.replace(",", "")));
  const [greedy, , own = 0] = await survivors();
  expect([greedy, await wall.page.locator('[aria-label="Greedy"] .cut').count()]).toEqual([1, 7]);
  await wall.press("Temperature last, as on the wall");
  expect((await survivors())[2]).toBeLessThan(own / 10);
  await wall.press("Sample 200 times");
  expect(await wall.texts('[aria-label="Greedy"] [data-verdict] b')).toEqual(["200", "0", "0"]);
  await wall.press("A creative prompt");
  expect(await wall.texts(".drawn-tally")).toEqual([]);
  await wall.press("Sample 200 times");
  expect(await wall.text(".drawn-tally")).toContain("different in 200 rolls");
});

test("each lab unfolds code that stands in the file which it names", async () => {
  const unindented = (code: string): string => code.replace(/^ *\/\/ lab \d.*\n/gm, "").replace(/^ +/gm, "");
  const shown: string[] = [];
  for (const lab of (await wall.texts('[aria-label="Lab"] button')).slice(0, 8)) {
    await wall.press(lab);
    const first = wall.page.locator(".lab-code pre").first();
    expect(await first.isVisible()).toBe(false);
    await wall.page.getByText("The code behind it").click();
    const [file = ""] = await wall.texts(".lab-code h3 .small");
    shown.push(await first.innerText());
    expect(unindented(readFileSync(file, "utf8"))).toContain(unindented(await first.innerText()));
  }
  expect(new Set(shown).size).toBe(8);
  expect(shown[3]).toMatch(/while .*forward\(.*run_funnel\(/s);
});

test("Back and a reload bring a lab back as it was", async () => {
  await wall.page.getByLabel("Any text").fill("Kept");
  await wall.page.waitForURL(/text=Kept/);
  await wall.press("2 Build a vocabulary");
  await wall.press("Next merge ›");
  await wall.page.waitForURL(/merges=1/);
  await wall.page.reload();
  await expect.poll(() => wall.text(".lab-lead")).toContain("1 merge made");
  await wall.page.goBack();
  expect(await wall.page.getByLabel("Any text").inputValue()).toBe("Kept");
});

overHttp("on the wall, nothing looks inside until it is opened, and the last layer is the real guess", async () => {
  const asked: string[] = [];
  wall.page.on("request", (request) => asked.push(request.url()));
  await wall.press("Wall");
  await wall.ask("What is the capital of France?");
  await wall.chips.getByText("Paris").click();
  await wall.openTab("Guesses");
  const odds = await wall.text(".guess.picked .figure");
  expect(asked.filter((url) => /lens|attention|why/.test(url))).toEqual([]);
  await wall.openTab("Layer by layer");
  await expect.poll(() => wall.text(".lens li button")).toBe(`29·Paris${odds}`);
  await wall.openTab("Attention");
  await expect.poll(() => wall.text(".painted")).toMatch(/What is the capital of France\?.*France is$/s);
  expect(await wall.seriousAccessibilityFindings()).toEqual([]);
});

test("the glossary finds a dial, and the cheat sheet prints on one page", async () => {
  await wall.press("Glossary");
  await wall.page.getByLabel("Search the glossary").fill("top p");
  expect((await wall.texts("dt"))[0]).toBe("Top-p");
  await wall.press("Cheat sheet");
  const [onA4, onLetter] = [await printedPages(wall.page, 21, 29.7), await printedPages(wall.page, 21.59, 27.94)];
  expect([onA4, onLetter]).toEqual([1, 1]);
});

test.for(SCREENS)("every lab fits $name", async (screen) => {
  await wall.page.close();
  wall = await openLab("tokens&vocabulary=gpt2&word=Tokenizers", screen);
  await wall.expectToFit(screen);
  // With nothing unfolded, a lab needs no scrolling.
  await wall.press("English");
  for (const lab of await wall.texts(".lab-tabs button")) {
    await wall.choose(lab);
    if (lab.startsWith("4")) await wall.press("Four rounds, beside this machine's ceiling");
    if (/^[35]/.test(lab)) await wall.press("Sample 200 times");
    const hidden = await wall.page.locator(".lab").evaluate((box) => box.scrollHeight - box.clientHeight);
    if (!/Glossary|sheet/.test(lab)) expect([lab, hidden]).toEqual([lab, 0]);
    await wall.expectToFit(screen);
  }
});

overHttp("the labs that need no model work while one is downloading", async () => {
  const hub = createServer(({ method }, reply) => {
    reply.writeHead(200, { "X-Repo-Commit": "1".repeat(40), ETag: `"${"2".repeat(40)}"`, "Content-Length": 1e9 });
    if (method === "HEAD") reply.end();
    else reply.write("{");
  }).listen(0, "127.0.0.1");
  await once(hub, "listening");
  const cache = mkdtempSync(join(tmpdir(), "seeit-hub-"));
  const waiting = await startWall(["--model", "slow/model"], {
    HF_ENDPOINT: `http://127.0.0.1:${(hub.address() as AddressInfo).port}`,
    HF_HUB_CACHE: cache,
  });
  try {
    const early = await openLab("tokens&text=Hello", undefined, waiting);
    expect(await early.text("header")).toContain("Downloading");
    expect(await early.texts(".box")).toEqual(["Hello15496", "Hello13225"]);
    await early.press("2 Build a vocabulary");
    await early.press("Next merge ›");
    expect(await early.text(".lab-lead")).toContain("es + t");
    await early.press("4 The generation loop");
    expect(await early.text(".ceiling")).toContain("16.2 ms");
    await early.press("3 Pick the next token");
    expect(await early.text(".lab")).toContain("once one is loaded");
    expect([await early.seriousAccessibilityFindings(), early.errors]).toEqual([[], []]);
  } finally {
    hub.closeAllConnections();
    hub.close();
    await waiting.close();
    rmSync(cache, { recursive: true });
  }
});
