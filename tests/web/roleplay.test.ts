import { crc32, deflateSync } from "node:zlib";

import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "vitest";

import { type LiveWall, SMOL, startWall } from "./live_wall.ts";
import { SCREENS, WallPage } from "./wall_page.ts";

let live: LiveWall;
let wall: WallPage;

const json = (content: unknown): Buffer => Buffer.from(JSON.stringify(content));

function pngCard(data: object): Buffer {
  const chunk = (type: string, bytes: Buffer): Buffer => {
    const framed = Buffer.concat([Buffer.alloc(4), Buffer.from(type), bytes, Buffer.alloc(4)]);
    framed.writeUInt32BE(bytes.length);
    framed.writeUInt32BE(crc32(framed.subarray(4, -4)), framed.length - 4);
    return framed;
  };
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", Buffer.from("00000001000000010802000000", "hex")),
    chunk("IDAT", deflateSync(Buffer.from([0, 128, 64, 32]))),
    chunk("tEXt", Buffer.from(`chara\0${json({ spec: "chara_card_v2", data }).toString("base64")}`)),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

const HTML = '<img src="http://127.0.0.1:9/a.png" onerror="document.title=1"><script>document.title=1</script>';
const FILES = {
  "Zoe.png": pngCard({
    name: "Zoe",
    description: "{{char}} mends clocks.",
    first_mes: `*She looks up.* Hello, {{user}}. ${HTML}`,
    creator_notes: HTML,
  }),
  "Town.json": json({
    entries: {
      0: { key: ["tower"], comment: "The tower", content: "The tower clock stopped in 1911.", order: 2 },
      1: { key: ["tower"], comment: "Its history", content: "Long ago. ".repeat(400), order: 1 },
      2: { key: ["river"], comment: "The river", content: "It floods." },
    },
  }),
  "Warm.json": json({ temp: 0.8, top_k: 2, genamt: 24, max_length: 1024, num_beams: 4 }),
};

async function openWall(screen?: object): Promise<WallPage> {
  const opened = new WallPage(await live.open(screen));
  await opened.page.getByLabel("Your question").waitFor({ timeout: 500_000 });
  await opened.reset();
  return opened;
}

async function askAsAClient(messages: string[]): Promise<string> {
  const { url, key } = await wall.page.evaluate(async () => (await fetch("/api/client")).json());
  const body = {
    messages: messages.map((content, index) => ({ role: index % 2 ? "assistant" : "user", content })),
    temperature: 0,
    max_tokens: 12,
    skew: 1,
  };
  const reply = await fetch(`${url}/chat/completions`, {
    method: "POST",
    headers: { Authorization: `Bearer ${key}` },
    body: JSON.stringify(body),
  });
  return (await reply.json()).choices[0].message.content;
}

beforeAll(async () => {
  live = await startWall(["--model", SMOL]);
});
afterAll(() => live.close());
beforeEach(async () => {
  wall = await openWall();
});
afterEach(async () => {
  await wall.page.close();
  expect(wall.errors).toEqual([]);
});

test("a PNG card, a lorebook and a preset are dropped, played and diagnosed, and the fired lore is in the book", async () => {
  const hosts = new Set<string>();
  wall.page.on("request", (request) => hosts.add(new URL(request.url()).host));
  await wall.drop(FILES);
  await expect
    .poll(() => wall.text(".import-results"))
    .toMatch(/“Zoe” is in your library.*“Town” is switched on.*“Warm” has set the dials.*num_beams.*Close/s);
  await wall.page.getByLabel("Your name").fill("Ann");
  await wall.press("New chat with Zoe");
  await expect.poll(() => wall.text(".greeting")).toContain(`She looks up. Hello, Ann. ${HTML}`);
  expect(await wall.page.getByLabel("Top-k, typed").inputValue()).toBe("2");
  await expect
    .poll(() => wall.page.locator(".play-bar img").evaluate((image: HTMLImageElement) => image.naturalWidth))
    .toBe(1);

  await wall.ask("Can you mend the clock in the Tower?");
  expect(await wall.page.locator(".answer-text").count()).toBe(0);
  await wall.page.locator("button.prose").click();
  expect(await wall.guessesAt(0)).toHaveLength(7);
  await wall.answerTo(() => wall.button("Retry").click());

  await wall.page.getByLabel("Your question").fill("And the tower?");
  await wall.press("Book");
  await expect
    .poll(() => wall.texts('.inserts [data-kind="lore"] :is(bdi, mark)'))
    .toEqual([
      "Lore: Its history",
      "Fired by “tower” in the last message, but left out for budget",
      "Lore: The tower",
      "Fired by “tower” in the last message",
    ]);
  await wall.press("Raw text");
  expect(await wall.text(".book")).toMatch(/stopped in 1911.\s+Zoe mends clocks/);

  await wall.press("Wall");
  await wall.press("Diagnose");
  expect(await wall.text(".findings")).toContain("Top-k cut a guess");
  await wall.page.locator(".findings .evidence").first().click();
  await expect.poll(() => wall.text(".funnel")).toContain("cut by Top-k");
  await wall.press("Roleplay");
  await wall.page.getByLabel("Score the same text").selectOption({ label: "Greedy" });
  await expect.poll(() => wall.texts(".findings h3")).toEqual(["As it was written", "Greedy"]);
  await wall.press("Compare a remedy for: Repeated words");
  await expect.poll(() => wall.page.locator(".column [data-stop]").count()).toBe(2);
  expect(await wall.text(".column summary")).toContain("DRY 0.8");
  expect([[...hosts], await wall.page.title()]).toEqual([[new URL(live.link).host], "See It Think"]);
});

test("an imported chat has its swipes, and says that another model scores it", async () => {
  const lines = [
    { chat_metadata: {} },
    { name: "Ann", is_user: true, mes: "Hi." },
    { name: "Tock", mes: "Welcome!", swipes: ["Hello!", "Welcome!"], swipe_id: 1 },
  ];
  await wall.drop({
    "chat.jsonl": Buffer.from(lines.map((line) => JSON.stringify(line)).join("\n")),
    "cat.png": Buffer.from("ffd8ffe0", "hex"),
  });
  await expect.poll(() => wall.text(".import-results .problem")).toContain("no character card");
  await wall.press("Open it");
  await expect.poll(() => wall.text(".prose")).toBe("Welcome!");
  await wall.press("Earlier answer");
  expect(await wall.text(".prose")).toBe("Hello!");
  await wall.press("Diagnose");
  expect(await wall.text(".roleplay-files")).toContain("Another model is scoring this text");
  await wall.press("Wall");
  await wall.answerTo(() => wall.button("Score with this model").click());
  await expect.poll(() => wall.text(".answer-text")).toBe("Hello!<|im_end|>");
});

test("a client's requests show live, with their book, their idle fields and what fell out", async () => {
  const first = await askAsAClient(["Name a colour."]);
  const second = await askAsAClient(["Name a colour.", first, "Name a fruit."]);
  const third = await askAsAClient(["Name a fruit.", second, "Name a bird."]);
  await expect.poll(() => wall.text(".answer-text")).toContain(third);
  expect(await wall.text(".origin")).toMatch(/left out 2 messages.*Name a colour.*1 field had no effect.*skew/s);
  await expect.poll(() => wall.page.locator(".exchange.dropped").count()).toBe(1);
  await wall.chips.first().click();
  await wall.page.locator(".verdict").waitFor();
  expect(await wall.answerTo(() => wall.button("Retry").click())).toContain(third);
  await wall.press("Book");
  await expect.poll(() => wall.texts(".inserts .part-text")).toEqual(["Name a fruit.", second, "Name a bird."]);
});

test.for(SCREENS)("roleplay fits $name, with no files", async (screen) => {
  await wall.page.close();
  wall = await openWall(screen);
  await wall.press("Roleplay");
  await wall.page.locator(".cost").first().waitFor();
  await wall.expectToFit(screen);
  await wall.press("New chat with Odile");
  await wall.withDials("Ending", () => wall.setDial("Length limit", 16));
  await wall.ask("Why does the bell ring?");
  for (const view of ["Wall", "Book", "Wall", "Diagnose", "Your own client"]) {
    await wall.press(view);
    await wall.expectToFit(screen);
  }
});
