// The site against the program: the same C++, but other libraries around it and other arithmetic beneath it.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { strToU8, zipSync } from "fflate";
import { afterAll, beforeAll, expect, test } from "vitest";

import { launchBrowser, prepared } from "../web/browser.ts";
import { type LiveWall, SMOL, startProgram } from "../web/live_wall.ts";
import { json, pngCard } from "../web/sample_files.ts";
import { WallPage } from "../web/wall_page.ts";
import { getModel, startSite, visit } from "./live_site.ts";
import { startHost, type StaticHost } from "./static_host.ts";

const TEXTS = [
  "What is the capital of France?",
  "\ufeffI'LL   pay 12345.67€,\r\n\tnaïve café\u00a0ﬁne\u180e ſ İ",
  "東京はどこですか。नमस्ते مرحبا 👩‍👩‍👧 <|im_end|> \0 {{ 1 + 1 }}",
  "def f(x):\n    return x**2  # don't\n\n\n",
];
const scratch = mkdtempSync(join(tmpdir(), "seeit-"));
let browser;
let host: StaticHost;
let live: LiveWall;
let site: WallPage;
let program: WallPage;

beforeAll(async () => {
  execFileSync("build/seeit", ["pack", "--model", SMOL, "--out", scratch]);
  [host, browser, live] = await Promise.all([startHost(scratch), launchBrowser(), startProgram(["--model", SMOL])]);
  site = new WallPage(await visit(await prepared(await browser.newPage()), `${host.link}?threads=2`));
  await getModel(site.page);
  program = new WallPage(await live.open());
});
afterAll(async () => {
  await Promise.all([browser.close(), host.close(), live.close()]);
  rmSync(scratch, { recursive: true });
});

const onBoth = <Result>(act: (wall: WallPage) => Promise<Result>) =>
  act(site).then(async (ours) => [ours, await act(program)]);

async function finished(wall: WallPage, id: number) {
  await expect.poll(async () => (await wall.call(`answers/${id}`)).stop).toBeTruthy();
  return wall.call(`answers/${id}`);
}

const answer = async (wall: WallPage, body: object) => finished(wall, (await wall.call("answers", body)).id);

/** Posts a file, and gives the status and the reply. */
const send = (wall: WallPage, path: string, file: Uint8Array) =>
  wall.page.evaluate(
    async ([url, bytes]) => {
      const response = await (window.seeit ?? window).fetch(
        new Request(url, { method: "POST", body: new Uint8Array(bytes) }),
      );
      return [response.status, await response.json()];
    },
    [`/api/${path}`, [...file]],
  );

const DIALS = { max_tokens: 24, temperature: 0.8, top_p: 0.95, repeat_penalty: 1.1 };
const largestGap = (here, there) => Math.max(...here.tokens.map(({ p }, at) => Math.abs(p - there.tokens[at].p)));

// With rounded weights, each matrix's input is rounded to 16 bits, which moves it by up to 2⁻¹⁶ of its largest number.
// The two builds differ in last bits, so at worst they round independently. SmolLM2 has 121 such matrices, whose errors
// add as a random walk, on scores of up to about 32. Odds move by at most a quarter of what their score does.
const TYPICAL_GAP = (Math.sqrt(2 * 121) * 2 ** -16 * 32) / 4;
const MOST_GAP = 3 * TYPICAL_GAP;

test.for(TEXTS)("prompts and tokens are the program's, and 8-bit odds within their rounding: %j", async (question) => {
  await onBoth((wall) => wall.reset());
  const [ours, theirs] = await onBoth((wall) => wall.call("labs/tokens", { texts: [question] }));
  expect(ours).toEqual(theirs);
  const [own, there] = await onBoth((wall) => answer(wall, { question, dials: DIALS, seed: 7 }));
  expect([own.model, own.prompt_ids]).toEqual([there.model, there.prompt_ids]);
  // A roll may fall in that gap, so the site is given the program's tokens.
  const theirTokens = { position: 0, tokens: there.tokens.map(({ id }) => id), goes_on: false };
  const here = await finished(site, (await site.call(`answers/${own.id}/branch`, theirTokens)).id);
  expect(largestGap(here, there)).toBeLessThan(MOST_GAP);
});

test("at full precision, odds are within 0.0001 of the program's", async ({ onTestFinished }) => {
  const both = await Promise.all([startSite(), startProgram(["--model", SMOL])]);
  onTestFinished(() => Promise.all(both.map((each) => each.close())).then(() => undefined));
  const walls = await Promise.all(both.map(async (each) => new WallPage(await each.open())));
  for (const wall of walls) {
    await wall.call("model", { name: SMOL, precision: "full" });
    await expect.poll(async () => (await wall.call("model")).model?.precision).toBe("full");
  }
  for (const question of TEXTS) {
    const [here, there] = await Promise.all(walls.map((wall) => answer(wall, { question, dials: DIALS, seed: 7 })));
    expect(here.text).toBe(there.text);
    expect(largestGap(here, there)).toBeLessThan(0.0001);
  }
}, 300_000);

test("the same tokens give the same odds, bit for bit: written, read at once, cached, and on one thread or two", async () => {
  const oddsOf = ({ tokens }) => tokens.map(({ top }) => top.map(({ id, p }) => [id, p]));
  const request = { question: "Tell me about the moon and its craters.", dials: { max_tokens: 20 } };
  await site.reset();
  const written = await answer(site, request);
  expect((await site.call("model")).model.threads).toBe(2);
  const tokens = written.tokens.map(({ id }) => id);
  await visit(site.page, `${host.link}?threads=1`);
  await site.page.locator(".model-name").waitFor();
  expect((await site.call("model")).model.threads).toBe(1);
  const read = await finished(
    site,
    (await site.call(`answers/${written.id}/branch`, { position: 0, tokens, goes_on: false })).id,
  );
  const cached = await answer(site, { ...request, beside: written.id });
  expect(cached.timing.cached_tokens).toBeGreaterThan(written.timing.cached_tokens);
  expect(oddsOf(read)).toEqual(oddsOf(written));
  expect(oddsOf(cached)).toEqual(oddsOf(written));
});

test("after a reload, a follow-up has the prompt that it has in the program", async () => {
  await onBoth((wall) => wall.reset());
  await onBoth((wall) => wall.ask("What is the capital of France?"));
  await onBoth((wall) => wall.ask("Name a river there."));
  await site.page.reload();
  await site.page.locator(".exchange").first().waitFor();
  await onBoth((wall) => wall.ask("And of Italy?"));
  const [here, there] = await onBoth((wall) => wall.shownAnswer());
  expect([here.prompt_ids, here.text]).toEqual([there.prompt_ids, there.text]);
});

test("a conversation goes from the site to the program and back, whole", async () => {
  await site.reset();
  const first = await answer(site, { question: TEXTS[2], dials: { max_tokens: 8 } });
  await answer(site, { question: "Go on.", parent: first.id, dials: { max_tokens: 8 } });
  await site.call("notes", { text: "The user's name is Zoë." });
  const made = await site.call("export");
  const carry = async (file: object, to: WallPage) =>
    to.call(`conversations/${(await to.call("conversations/import", file)).id}/export`);
  const inProgram = await carry(made, program);
  expect(inProgram).toEqual(made);
  expect(await carry(inProgram, site)).toEqual(made);
});

test("a conversation file of version 2 opens as it does in the program", async () => {
  const file = readFileSync("tests/store/released/file_2.json");
  const [here, there] = await onBoth(async (wall) => {
    const [status, { id }] = await send(wall, "conversations/import", file);
    return [status, (await wall.call(`conversations/${id}/export`)).answers];
  });
  expect(here).toEqual(there);
  expect([here[0], here[1].length]).toEqual([201, JSON.parse(String(file)).answers.length]);
});

test("cards in every wrapping, lore with patterns, and macros make the program's book", async () => {
  const entries = ["/tow(er|n)s?\\b/i", "STRASSE", "/(a+)+$/", "東京"].map((key, id) => ({
    id,
    keys: [key],
    content: `Lore ${id}.`,
    enabled: true,
  }));
  const data = {
    name: "Ivy",
    description: "{{char}} meets <USER>.\n\n{{trim}}\n\ud83d {{roll:1d1}}",
    first_mes: "Hi.",
    character_book: { entries },
  };
  const charx = zipSync({ "card.json": json({ spec: "chara_card_v3", data: { ...data, name: "Zip" } }) });
  const files = [
    pngCard(data),
    charx,
    strToU8("name: Yam\ngreeting: |\n  Hello\ncontext: 1.0\n"),
    charx.subarray(0, 60),
  ];
  await onBoth((wall) => wall.reset());
  const replies = [];
  for (const file of files) replies.push(await onBoth((wall) => send(wall, "imports?name=card", file)));
  for (const [ours, theirs] of replies) expect(ours).toEqual(theirs);
  expect(replies.map(([[status]]) => status)).toEqual([201, 201, 201, 400]);

  const question = `Two TOWERS on the Straße in 東京. ${"a".repeat(40)}!`;
  const request = { question, book: { play: { character: replies[0][0][1].id } }, seed: 1, dials: { max_tokens: 1 } };
  const [here, there] = await onBoth(async (wall) => wall.call(`answers/${(await answer(wall, request)).id}/book`, {}));
  expect(JSON.stringify(here)).toMatch(/Lore 0.*Lore 3|Lore 3.*Lore 0/s);
  expect(here).toEqual(there);
});

test("the model beside the page is in parts that any host takes, and says that it has only 8 bits", async () => {
  const { files } = JSON.parse(readFileSync(join(scratch, "model.json"), "utf8"));
  expect(Math.max(...files.flatMap(({ parts }) => parts.map(({ size }) => size)))).toBeLessThan(100e6);
  await site.goTo("models");
  await site.page.getByText("In use. In this browser").waitFor();
  expect(await site.page.getByLabel(/^The precision for/).count()).toBe(0);
  await site.call("model", { name: SMOL, precision: "int4" });
  await site.page.getByText("holds only its 8-bit weights").waitFor();
});
