// A roleplayer's evening: real SillyTavern talks through the wall to their own llama-server. Each test goes on
// from the last.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { afterAll, beforeAll, expect, test, vi } from "vitest";

import { type LiveWall, SMOL, startWall } from "../web/live_wall.ts";
import { WallPage } from "../web/wall_page.ts";
import { macroTexts } from "./macro_texts.ts";
import { startTavern, TavernPage } from "./tavern_page.ts";

const RULES: object[] = [
  { key: ["cat"] },
  { key: ["cat"], matchWholeWords: false },
  { key: ["Wren"], scanDepth: 3 },
  { key: ["old mill"] },
  { key: ["/bel+s?/i"], sticky: 5 },
  { key: ["rope"], cooldown: 3 },
  { key: ["rope"], sticky: 3, cooldown: 3 },
  { constant: true, delay: 7 },
  { constant: true, cooldown: 5 },
  { key: ["rope"], keysecondary: ["bell"], selectiveLogic: 2 },
  { key: ["rope"], group: "knots", groupOverride: true, cooldown: 3 },
  { key: ["rope"], group: "knots" },
  { key: ["bell"], group: "sound", useGroupScoring: true },
  { key: ["bell", "rope"], group: "sound", useGroupScoring: true, groupOverride: true },
  { key: ["clocks"], matchCharacterDescription: true },
  { key: ["clocks"], matchScenario: true },
  { key: ["LORE4x"] },
  { key: ["LORE4x"], excludeRecursion: true },
  { key: ["rope"], delayUntilRecursion: true },
  { key: ["cat"], triggers: ["swipe"] },
  { key: ["cat"], triggers: ["normal"] },
  { key: ["cat"], probability: 0 },
  { key: ["/\\brye\\b/"] },
  { key: ["/\\x01{{user}}:[^\\x01]*rope/"] },
  { key: ["/^Ann/"] },
  { key: ["/\\p{Script=Han}/u"] },
  { key: ["/\\p{Script=Han}/"] },
];
const USUAL = {
  key: [],
  keysecondary: [],
  selective: true,
  order: 100,
  position: 0,
  probability: 100,
  useProbability: true,
};
const LORE = {
  entries: Object.fromEntries(RULES.map((rule, uid) => [uid, { ...USUAL, uid, content: `LORE${uid}x`, ...rule }])),
};
const CARD = {
  name: "Wren",
  description: "{{char}} mends clocks. {{setvar::mood::merry}}",
  scenario: "MOOD{{getvar::mood}}x",
  first_mes: "Come in.",
};
const TURNS = [
  "My education.",
  "A cat, a bell and a rope.",
  "The rope.",
  "The old mills. 有rye吗",
  "A rope.",
  "A rope.",
  "Bye.",
];

let live: LiveWall;
let wall: WallPage;
let tavern: TavernPage;
let server: Awaited<ReturnType<typeof startTavern>>;
let access: { url: string; key: string };

const get = async (path: string) => (await wall.page.request.get(new URL(`/api/${path}`, live.link).href)).json();
const newest = async () => get(`answers/${(await get("export")).answers.at(-1).id}`);
const marksIn = (prompt: string) => prompt.match(/(LORE|MOOD)\w*x/g)?.sort();

async function downloaded(click: () => Promise<unknown>): Promise<string> {
  const [file] = await Promise.all([wall.page.waitForEvent("download"), click()]);
  return readFileSync(await file.path(), "utf8");
}

function saved(name: string, content: object): string {
  writeFileSync(join(live.home, name), JSON.stringify(content));
  return join(live.home, name);
}

beforeAll(async () => {
  [server, live] = await Promise.all([startTavern(), startWall(["--engine", process.env.SEEIT_TEST_LLAMA ?? ""])]);
  wall = new WallPage(await live.open());
  await wall.page.locator(".model-name").waitFor();
  access = await get("client");
  tavern = new TavernPage(await live.open({}, server.url));
  await tavern.finishWelcome("Ann");
});
afterAll(() => Promise.all([live.close(), server.stop()]));

test("the llama.cpp type connects, and shows the wall's odds for every token", async () => {
  await tavern.connectAsLlama(access.url, access.key);
  for (const id of ["streaming_textgenerationwebui", "request_token_probabilities"]) await tavern.set(id, true);
  await tavern.set("amount_gen", 16);
  await tavern.upload("#character_import_file", "wren.json", CARD);
  await expect.poll(() => tavern.run("app.characters.some(({ name }) => name === 'Wren')")).toBe(true);
  await tavern.run("app.executeSlashCommandsWithOptions('/go Wren')");
  await tavern.say("Good evening.");

  const answer = await newest();
  expect(answer.origin.endpoint).toBe("/completion");
  // SillyTavern drops the name that a model may put before a line.
  expect(answer.text.replaceAll("Wren: ", "")).toContain((await tavern.messages()).at(-1)?.mes);
  await tavern.run("void $('#option_toggle_logprobs').trigger('click')");
  // SillyTavern draws this view again a moment after a message, which drops the selection.
  const shown = await vi.waitUntil(
    async () => {
      await tavern.page.locator(".logprobs_output_token").first().click();
      return (await tavern.page.locator(".logprobs_top_candidate").allInnerTexts())[0];
    },
    { timeout: 60_000, interval: 500 },
  );
  expect(Number(/([\d.]+)%/.exec(shown)?.[1])).toBeCloseTo(100 * answer.tokens[0].top[0].p, 1);
  await tavern.page.click("#logprobsViewerClose");
});

test("it picks the same lore as seeit book, turn after turn", async () => {
  await tavern.upload("#world_import_file", "rules.json", LORE);
  await expect.poll(() => tavern.page.locator("#world_info option").allTextContents()).toContain("rules");
  await tavern.run("app.executeSlashCommandsWithOptions('/world silent=true rules')");
  await tavern.run("app.executeSlashCommandsWithOptions('/newchat')");
  await expect.poll(async () => (await tavern.messages()).length).toBe(1);
  const files = ["--card", saved("card.json", CARD), "--lorebook", saved("lore.json", LORE)];
  const ever = new Set<string>();
  for (const text of TURNS) {
    const before = (await tavern.messages()).slice(1);
    const chat = saved(
      "chat.json",
      before.map(({ is_user, mes }) => ({ role: is_user ? "user" : "assistant", content: mes })),
    );
    await tavern.say(text);
    const ours = execFileSync(
      "build/seeit",
      ["book", "--model", SMOL, "--user", "Ann", ...files, "--chat", chat, "--prompt", text],
      { stdio: "pipe" },
    );
    const theirs = marksIn((await newest()).question);
    expect(marksIn(String(ours)), text).toEqual(theirs);
    theirs?.forEach((mark) => ever.add(mark));
  }
  expect(ever.size).toBeGreaterThan(15);
});

test(
  "generated cards and lorebooks give its prompt, macro for macro",
  { timeout: 300_000 },
  async () => {
    const textsIn = (prompt: string) => prompt.match(/⟦[^⟧]*⟧/g)?.sort();
    await tavern.run("app.executeSlashCommandsWithOptions('/world silent=true state=off rules')");
    await tavern.run(
      "void app.eventSource.on(app.eventTypes.GENERATE_AFTER_DATA, ({ prompt }) => (window.sent = prompt))",
    );
    await tavern.set("max_context_unlocked", true);
    await tavern.set("max_context", 32768);
    for (let seed = 1; seed <= 20; seed++) {
      const next = macroTexts(seed * 7919);
      const some = (count: number) => Array.from({ length: count }, () => next()).join("\n");
      const name = `Card${seed}`;
      const card = { name, description: some(6), personality: some(3), scenario: some(3), first_mes: some(2) };
      const keys = ["{{char}}", "/\\bwh(?:ea|i)t\\b/i", "/{{user}}: .*吗/", "oats"];
      const entries = keys.map((key, uid) => [uid, { ...USUAL, uid, key: [key], content: some(3) }]);
      const lore = { entries: Object.fromEntries(entries) };
      await tavern.upload("#character_import_file", `${name}.json`, card);
      await expect.poll(() => tavern.run(`app.characters.some(({ name }) => name === '${name}')`)).toBe(true);
      await tavern.upload("#world_import_file", `lore${seed}.json`, lore);
      await expect.poll(() => tavern.page.locator("#world_info option").allTextContents()).toContain(`lore${seed}`);
      // SillyTavern saves a chat a second after its last change, under whichever character it then has.
      await tavern.page.waitForTimeout(1500);
      await tavern.run(`app.executeSlashCommandsWithOptions('/go ${name} | /world silent=true lore${seed}')`);
      await expect.poll(() => tavern.run("app.chat.map(({ name }) => name)")).toEqual([name]);
      const text = "有WHEAT吗";
      await tavern.run(`app.executeSlashCommandsWithOptions('/send ${text}')`);
      await tavern.run("app.generate('normal', {}, true)");
      const files = ["--card", saved("card.json", card), "--lorebook", saved("lore.json", lore)];
      const flags = ["--model", SMOL, "--context", "32768", "--user", "Ann", ...files, "--prompt", text];
      const theirs = textsIn(await tavern.run("window.sent"));
      expect(theirs).toHaveLength(23);
      expect
        .soft(textsIn(String(execFileSync("build/seeit", ["book", ...flags], { stdio: "pipe" }))), name)
        .toEqual(theirs);
      await tavern.run(`app.executeSlashCommandsWithOptions('/world silent=true state=off lore${seed}')`);
    }
    await tavern.set("max_context", 2048);
    await tavern.run("app.executeSlashCommandsWithOptions('/go Wren')");
  },
  600_000,
);

test("its settings load into the dials, and the tuned preset comes back in its next request", async () => {
  const stock = join(process.env.SILLYTAVERN ?? "", "default/content/presets/textgen/Default.json");
  await wall.drop({ "Default.json": readFileSync(stock) });
  await wall.page.getByText("Default", { exact: true }).locator("visible=true").first().waitFor();
  await wall.goTo("wall");
  const sent = (await newest()).dials;
  await wall.more("Use its dials");
  await expect.poll(async () => (await get("setup")).dials).toMatchObject({ top_p: sent.top_p, min_p: sent.min_p });
  await wall.setDial("Top-k", 7);
  await wall.page.getByRole("button", { name: /^More dials/ }).click();
  const text = await downloaded(() => wall.press("Export for SillyTavern"));
  expect(Object.keys(JSON.parse(text))).toEqual(
    expect.arrayContaining(Object.keys(JSON.parse(readFileSync(stock, "utf8")))),
  );
  await wall.page.keyboard.press("Escape");

  await tavern.upload('[data-preset-manager-file="textgenerationwebui"]', "tuned.json", text);
  await expect.poll(() => tavern.run("app.textCompletionSettings.preset")).toBe("tuned");
  await tavern.set("amount_gen", 16);
  await tavern.say("Once more.");
  expect((await newest()).dials).toEqual({ ...sent, top_k: 7 });
});

test("Chat Completion connects too", async () => {
  await tavern.connectAsChat(access.url, access.key);
  await tavern.set("openai_max_tokens", 16);
  await tavern.say("And now?");
  const answer = await newest();
  expect([answer.origin.endpoint, answer.question]).toEqual(["/v1/chat/completions", "And now?"]);
  // SillyTavern drops the name that a model may put before a line.
  expect(answer.text.replaceAll("Wren: ", "")).toContain((await tavern.messages()).at(-1)?.mes);
});

test("it opens a chat that the wall exported, with its swipes", async () => {
  await wall.reset();
  await wall.setUp({ dials: { temperature: 1, max_tokens: 8 } });
  await wall.ask("Tell me a story.");
  await wall.press("Ask again");
  await expect.poll(async () => (await get("export")).answers.length).toBe(2);
  await expect.poll(async () => (await newest()).stop).toBeTruthy();
  const ids = (await get("export")).answers.map(({ id }) => id);
  const texts = await Promise.all(ids.map(async (id) => (await get(`answers/${id}`)).text));
  await wall.page.request.post(new URL("/api/save", live.link).href);
  const { id } = (await get("conversations")).conversations[0];
  const file = await (
    await wall.page.request.post(new URL(`/api/conversations/${id}/sillytavern`, live.link).href, { data: {} })
  ).text();

  const [reply] = await Promise.all([
    tavern.page.waitForResponse("**/api/chats/import"),
    tavern.upload("#chat_import_file", "ours.jsonl", file),
  ]);
  await tavern.run(`app.openCharacterChat(${JSON.stringify((await reply.json()).fileNames[0].replace(".jsonl", ""))})`);
  expect(await tavern.messages()).toMatchObject([
    { is_user: true, mes: "Tell me a story." },
    { is_user: false, mes: texts[1], swipes: texts },
  ]);
});
