// Saved conversations, their replay and handouts, and the import buttons.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { afterAll, expect, test } from "vitest";

import { wallForEachTest } from "./each_test.ts";
import { exportsOf } from "./exports.ts";
import { type LiveWall, SMOL } from "./live_wall.ts";
import { CHAT, json, LOREBOOK } from "./sample_files.ts";
import { WallPage } from "./wall_page.ts";

const folder = mkdtempSync(join(tmpdir(), "seeit-library-"));
let wall: WallPage;
let live: LiveWall;
wallForEachTest(["--model", SMOL], (...opened) => ([wall, live] = opened));
afterAll(() => rmSync(folder, { recursive: true }));

const questions = async () => (await wall.texts(".exchange h2")).map((text) => text.trim());
const chooseFile = (name: string, buffer: Buffer) =>
  wall.page.locator(".file-button input").setInputFiles({ name, buffer, mimeType: "application/octet-stream" });

async function search(words: string, finds: string[]): Promise<void> {
  await wall.press("Saved");
  await wall.page.getByLabel("Search the conversations").fill(words);
  await expect.poll(() => wall.texts(".listing h3")).toEqual(finds);
}

/** Presses an export button of the first conversation that is listed, and gives the file's path. */
async function download(button: string, name: string): Promise<string> {
  const started = wall.page.waitForEvent("download");
  await wall.page.getByRole("button", { name: button }).first().click();
  await (await started).saveAs(join(folder, name));
  return join(folder, name);
}

test("a rejected retry of turn 1 is not what is exported, replayed or opened from a search", async () => {
  const asked = ["Name a quince.", "Name a wren.", "Name a river."];
  await wall.setUp({ dials: { max_tokens: 4 }, book: { take_notes: false } });
  for (const question of asked) await wall.ask(question);
  await wall.answerTo(() => wall.page.getByRole("button", { name: "Ask again" }).first().click());
  await wall.button("Earlier answer").click();
  await expect.poll(questions).toEqual(asked);
  await wall.press("New conversation");

  await search("quince", [asked[0]]);
  const exported = await exportsOf(wall, (await wall.call("conversations")).conversations[0].id);
  for (const chat of Object.values(exported)) expect(chat.map(([question]) => question)).toEqual(asked);
  await wall.press("Replay");
  await expect.poll(questions).toEqual(asked);
  await wall.page.goBack();
  expect(await wall.page.getByLabel("Search the conversations").inputValue()).toBe("quince");
  await wall.press("Open");
  await expect.poll(questions).toEqual(asked);
});

test("a character's name and greeting are found by a search, and are in the handout", async () => {
  await wall.press("Roleplay");
  await wall.press("New chat with Odile");
  await wall.setUp({ dials: { max_tokens: 4 } });
  await wall.ask("Good evening.");
  await search("no such words", []);
  await search("odile", ["Good evening."]);
  await search("no such words", []);
  await search("boots off", ["Good evening."]);
  const handout = new WallPage(await live.open({ offline: true }, `file://${await download("Export HTML", "a.html")}`));
  expect(await handout.text(".greeting")).toMatch(/^OdileShe bars the door against the wind\. Boots off\./);
  expect(await handout.text("body")).not.toContain("Gannet Rock");
  expect(handout.errors).toEqual([]);
  await handout.page.close();
});

test("an imported message is replayed and handed out with no dials and no seed", async () => {
  await wall.press("Saved");
  await chooseFile("chat.jsonl", CHAT);
  await wall.button("Open it").waitFor();
  await search("Welcome!", ["A chat with Tock"]);
  const handout = new WallPage(await live.open({ offline: true }, `file://${await download("Export HTML", "b.html")}`));
  await wall.press("Replay");
  for (const reader of [wall, handout]) {
    expect(await reader.text(".answer-text")).toBe("Welcome!");
    expect(await reader.text(".answer-status")).toBe("Imported: its dials are not known");
  }
  await handout.page.close();
});

test("an exported conversation brings its lorebook back with it", async () => {
  const { id } = await wall.call("imports?name=Town.json", LOREBOOK.toString());
  await wall.setUp({ dials: { max_tokens: 4 }, book: { play: { lorebooks: [id] } } });
  await wall.ask("Where is the river?");
  await wall.press("Saved");
  const file = readFileSync(await download("Export JSON", "river.json"));
  await wall.call("clear", {});
  await wall.setUp({ reset: true });
  await wall.call("imports/delete", { id });

  await chooseFile("river.json", file);
  await expect.poll(() => wall.text(".import-results")).toContain("The lorebook “Town”");
  await wall.press("Open it");
  await wall.ask("Does the river rise?");
  expect((await wall.call(`answers/${(await wall.shownAnswer()).id}/book`, {})).prompt).toContain("It floods.");
  expect(await wall.page.locator(".notice").count()).toBe(0);
});

test.for([
  ["Saved", "saved", undefined],
  ["Roleplay", "roleplay", undefined],
  ["Lessons", "labs", "lessons"],
] as const)("any file works at the import button under %s", async ([place, view, section]) => {
  await wall.setUp({ dials: { max_tokens: 2 }, book: { take_notes: false } });
  await wall.ask(`${place}?`);
  const lesson = { ...JSON.parse(readFileSync("lessons/1-two-numbers.json", "utf8")), title: `${place} lesson` };
  const files: [Buffer, string][] = [
    [json(await wall.call("export")), `The chat “${place}?” is saved`],
    [CHAT, "The chat “A chat with Tock” is saved"],
    [json({ name: `${place} cat`, description: "A cat.", first_mes: "Miaow." }), `The character “${place} cat” is in`],
    [LOREBOOK, "is switched on"],
    [json({ temp: 0.8, top_k: 2 }), "has set the dials"],
    [json(lesson), `“${place} lesson”`],
    [Buffer.from("Shopping: eggs"), "Nothing was changed."],
  ];
  for (const [file, outcome] of files) {
    await wall.goTo(view, section);
    await chooseFile("file.json", file);
    await wall.page.locator(".import-results, .notice").getByText(outcome).first().waitFor();
  }
});
