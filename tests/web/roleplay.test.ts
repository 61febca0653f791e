import { readFileSync } from "node:fs";

import { expect, test } from "vitest";

import { wallForEachTest } from "./each_test.ts";
import { type LiveWall, SMOL } from "./live_wall.ts";
import { CHAT, json, LOREBOOK, pngCard } from "./sample_files.ts";
import { SCREENS, WallPage } from "./wall_page.ts";

let live: LiveWall;
let wall: WallPage;
wallForEachTest(["--model", SMOL], (...opened) => ([wall, live] = opened));

const HTML = '<img src="http://127.0.0.1:9/a.png" onerror="document.title=1"><script>document.title=1</script>';
const FILES = {
  "Zoe.png": pngCard({
    name: "Zoe",
    description: "{{char}} mends clocks.",
    first_mes: `*She looks up.* Hello, {{user}}. ${HTML}`,
    creator_notes: HTML,
  }),
  "Town.json": LOREBOOK,
  "Warm.json": json({ temp: 0.8, top_k: 2, genamt: 24, max_length: 1024, num_beams: 4 }),
};

async function askAsAClient(messages: string[]): Promise<string> {
  const { url, key } = await wall.call("client");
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

/** The prompt that the last answer in a tab was sent. */
async function sentBy(tab: WallPage): Promise<string> {
  return (await tab.call(`answers/${(await tab.shownAnswer()).id}/book`, {})).prompt;
}

/** Says who the user is, and switches a lorebook on. */
async function beAnnInTown(): Promise<void> {
  await wall.drop({ "Town.json": LOREBOOK });
  await wall.page.getByText("is switched on").waitFor();
  await wall.page.getByLabel("Your name").fill("Ann");
  await wall.page.getByLabel("Who you are in the story").fill("A diver from Brest.");
}

async function playOdile(dials: object): Promise<void> {
  await wall.press("New chat with Odile");
  await wall.page.locator(".greeting").waitFor();
  await wall.setUp({ dials });
}

async function diagnose(): Promise<void> {
  await wall.press("Diagnose");
  await wall.page.locator(".findings").waitFor();
}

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
  await wall.goTo("book");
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
  await wall.press("Wall");
  expect(await wall.text(".versions")).toContain("Answer 2 of 2");
  expect([[...hosts], await wall.page.title()]).toEqual([[new URL(live.link).host], "See It Think"]);
});

test("an imported chat has its card and its swipes, and says that another model scores it", async () => {
  await wall.drop({
    "chat.jsonl": CHAT,
    "cat.png": Buffer.from("ffd8ffe0", "hex"),
  });
  await expect.poll(() => wall.text(".import-results .problem")).toContain("no character card");
  await wall.press("Open it");
  await expect.poll(() => wall.text(".prose")).toBe("Welcome!");
  await expect.poll(() => wall.text(".play-bar > b")).toBe("Tock");
  await wall.press("Earlier answer");
  await expect.poll(() => wall.text(".prose")).toBe("Hello!");
  await wall.press("Diagnose");
  expect(await wall.text(".roleplay-files")).toContain("Another model is scoring this text");
  await wall.page.locator(".findings .evidence").first().click();
  await expect.poll(() => wall.text(".verdict")).toContain("Temperature 0");
  await wall.press("Wall");
  await wall.answerTo(() => wall.button("Score with this model").click());
  await expect.poll(() => wall.text(".answer-text")).toBe("Hello!<|im_end|>");
});

test("a chat with Odile goes on in a new tab and after a restart, with its card, persona, lore and dials", async () => {
  const expectTheSamePlay = async (tab: WallPage, question: string) => {
    await tab.ask(question);
    const prompt = await sentBy(tab);
    for (const part of ["keeper of the lighthouse", "A diver from Brest.", "It floods.", "Boots off.", "Good evening."])
      expect(prompt).toContain(part);
    expect((await tab.shownAnswer()).dials.temperature).toBe(1.25);
    expect(await tab.page.getByLabel("Temperature, typed").inputValue()).toBe("1.25");
    expect(await tab.text(".play-bar")).toContain("Odilewith Ann, and 1 lorebook");
    await tab.page.close();
  };
  await beAnnInTown();
  await playOdile({ temperature: 1.25, max_tokens: 4 });
  await wall.ask("Good evening.");
  await expectTheSamePlay(new WallPage(await live.open()), "Is the river near?");

  await live.restart();
  const later = new WallPage(await live.open());
  await later.page.getByRole("button", { name: "go back to" }).click();
  await later.page.locator(".play-bar").waitFor();
  await expectTheSamePlay(later, "Is the river deep?");
});

test("opening an imported chat keeps the persona, the system prompt, the lorebooks and the notes", async () => {
  await wall.setUp({ system: "Speak softly.", dials: { max_tokens: 4 } });
  await beAnnInTown();
  await wall.drop({ "chat.jsonl": CHAT });
  await wall.press("Open it");
  await wall.page.locator(".prose").waitFor();
  await wall.ask("Is the river near?");
  const prompt = await sentBy(wall);
  for (const part of ["Speak softly.", "A diver from Brest.", "It floods.", "Welcome!"]) expect(prompt).toContain(part);
  expect((await wall.call("setup")).book.take_notes).toBe(true);
});

test("a lorebook that is deleted in mid-chat is named, the chat goes on without it, and it can be unticked", async () => {
  await beAnnInTown();
  await playOdile({ max_tokens: 4 });
  await wall.press("Roleplay");
  const lorebooks = wall.page.getByRole("region", { name: "Lorebooks" });
  await lorebooks.getByText("The file").click();
  wall.page.once("dialog", (dialog) => void dialog.accept());
  await lorebooks.getByRole("button", { name: "Delete" }).click();
  await expect.poll(() => wall.text(".notice")).toContain("“Town”");

  await wall.press("Wall");
  await wall.ask("Is the river near?");
  expect(await sentBy(wall)).not.toContain("It floods.");
  await wall.press("Roleplay");
  await lorebooks.getByLabel("Town is no longer here").waitFor();
  await wall.press("Untick");
  await wall.page.locator(".notice").waitFor({ state: "detached" });
});

test("a diagnosis reads every swipe, and never calls a dial idle that it blames for a cut", async () => {
  await wall.press("Roleplay");
  // At so low a temperature the cut hardly moves the final odds, so only the guesses that it took show its effect.
  await playOdile({ top_p: 0.3, temperature: 0.05, max_tokens: 8 });
  await wall.ask("Why does the bell ring?");
  await wall.answerTo(() => wall.button("Retry").click());
  await diagnose();
  expect(await wall.text(".roleplay-files [role=status]")).toContain("2 answers");
  expect(await wall.text(".findings")).toContain("Top-p cut a guess");
  expect(await wall.text('[data-dial-effect="top_p"]')).toMatch(/^Top-p had an effect.* of \d+ tokens\.$/);
});

test("a fall is blamed on one stage", async () => {
  // The penalty pushes each repeated word under the cut, which must not be blamed for it as well.
  await wall.setUp({ dials: { temperature: 1, top_k: 1, repeat_penalty: 2, max_tokens: 24 }, seed: 1 });
  await wall.ask("Say: the cat and the dog and the bird.");
  await wall.goTo("roleplay", "diagnosis");
  await wall.press("Diagnose this chat");
  const evidence = (finding: string) => wall.texts(`.findings > div:has(h4:has-text("${finding}")) .evidence`);
  const [taxed, cut] = [await evidence("A penalty taxed"), await evidence("Top-k cut")];
  expect(Math.min(taxed.length, cut.length)).toBeGreaterThan(0);
  expect(taxed.filter((one) => cut.includes(one))).toEqual([]);
});

test("another preset's evidence opens its funnel, and a diagnosis says when it is out of date", async () => {
  await wall.call("presets", { name: "Narrow", dials: { temperature: 1, top_k: 1 } });
  await wall.page.reload();
  await wall.press("Roleplay");
  await playOdile({ temperature: 1, max_tokens: 12 });
  await wall.setUp({ seed: 3 });
  await wall.ask("Why does the bell ring?");
  await diagnose();
  await wall.page.getByLabel("Score the same text").selectOption({ label: "Narrow" });
  await wall.page.getByRole("region", { name: "Narrow" }).locator(".evidence").first().click();
  await expect.poll(() => wall.text(".funnel")).toContain("cut by Top-k");
  expect(await wall.button("Narrow").getAttribute("aria-pressed")).toBe("true");
  expect((await wall.call("setup")).dials.top_k).toBe(0);

  await wall.press("Roleplay");
  expect(await wall.page.locator(".outdated").count()).toBe(0);
  await wall.press("Wall");
  await wall.ask("Go on.");
  await wall.press("Roleplay");
  expect(await wall.text(".outdated")).toContain("the chat has changed");
  await wall.press("New conversation");
  await wall.press("Roleplay");
  expect(await wall.page.locator(".findings").count()).toBe(0);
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
  await wall.goTo("book");
  await expect.poll(() => wall.texts(".inserts .part-text")).toEqual(["Name a fruit.", second, "Name a bird."]);
});

test.for(SCREENS)("roleplay fits $name", async (screen) => {
  await wall.page.setViewportSize(screen.viewport);
  await wall.page.emulateMedia({ colorScheme: screen.colorScheme ?? null });
  await wall.press("Roleplay");
  await wall.page.locator(".cost").first().waitFor();
  await wall.expectToFit(screen);
  await wall.press("New chat with Odile");
  await wall.setDial("Length limit", 8, "Ending");
  await wall.ask("Why does the bell ring?");
  await wall.more("What it was sent");
  await wall.settled();
  expect(await wall.texts(".part-head bdi")).not.toContain("");
  await wall.expectToFit(screen);
  for (const view of ["Wall", "Diagnose", "Connect SillyTavern"]) {
    await wall.press(view);
    await wall.expectToFit(screen);
  }
});

test("an answer's dials load with one click, and go back into the preset that they came from", async () => {
  const preset = { temp: 0.9, top_k: 40, rep_pen: 1, genamt: 4, mine: ["kept"] };
  await wall.drop({ "Cosy.json": Buffer.from(JSON.stringify(preset)) });
  await wall.page.getByText("Cosy", { exact: true }).locator("visible=true").first().waitFor();
  await wall.goTo("wall");
  await wall.setUp({ dials: { temperature: 0.9, top_k: 7, max_tokens: 4 } });
  await wall.ask("Hello?");
  await wall.press("More");
  expect(await wall.button("Use its dials").count()).toBe(0);
  await wall.press("More");
  await wall.setDial("Top-k", 2);
  await wall.more("Use its dials");
  await expect.poll(async () => (await wall.call("setup")).dials.top_k).toBe(7);

  await wall.page.reload();
  await wall.page.getByRole("button", { name: /^More dials/ }).click();
  const [file] = await Promise.all([wall.page.waitForEvent("download"), wall.press("Export for SillyTavern")]);
  expect(file.suggestedFilename()).toBe("Cosy (tuned).json");
  expect(JSON.parse(readFileSync(await file.path(), "utf8"))).toEqual({ ...preset, top_k: 7 });
});
