// What the user made is labelled truly, can be found again, and is not changed behind their back.
import { readFileSync } from "node:fs";

import { expect, test } from "vitest";

import { wallForEachTest } from "./each_test.ts";
import { type LiveWall, sharingFlags, SMOL } from "./live_wall.ts";
import { json } from "./sample_files.ts";
import type { WallPage } from "./wall_page.ts";

let wall: WallPage;
let live: LiveWall;
wallForEachTest(["--model", SMOL, ...(await sharingFlags())], (...opened) => ([wall, live] = opened));

const BRIEF = { dials: { max_tokens: 3 }, book: { take_notes: false } };
const lore = (content: string) => ({ "Woods.json": json({ entries: { 0: { key: [], constant: true, content } } }) });

async function savedCsv(name: string): Promise<string[][]> {
  const [download] = await Promise.all([wall.page.waitForEvent("download"), wall.press(`Save ${name} as CSV`)]);
  const lines = readFileSync(await download.path(), "utf8")
    .trim()
    .split("\r\n");
  return lines.map((line) => line.match(/"(?:[^"]|"")*"|[^,]+/g) ?? []);
}

test("preparing the next roleplay, and stopping this one, leave the saved chat as it was", async () => {
  await wall.setUp({ ...BRIEF, book: { ...BRIEF.book, play: { character: "odile", user: "Ann" } } });
  await wall.ask("Hello.");
  const { setup } = await wall.call("export");
  const [{ id }] = (await wall.call("conversations")).conversations;

  await wall.goTo("roleplay");
  await wall.page.getByLabel("Your name").clear();
  await expect.poll(async () => (await wall.call("setup")).next_chat?.book.play.user).toBe("User");
  await wall.page.getByLabel("Your name").pressSequentially("Sam");
  for (const content of ["Foxes are red.", "Foxes are grey."]) {
    await wall.drop(lore(content));
    await wall.page.getByText(content.includes("red") ? "is switched on" : "in place of the earlier one").waitFor();
  }
  await expect.poll(async () => (await wall.call("setup")).next_chat.book.play.lorebooks).toHaveLength(1);
  await wall.page.reload();
  await expect.poll(() => wall.page.getByLabel("Your name").inputValue()).toBe("Sam");
  expect(await wall.text(".which-chat")).toContain("The open chat is “Hello.”. It stays as it is.");

  await wall.press("New chat with Tock");
  await expect.poll(() => wall.text(".play-bar")).toContain("with Sam, and 1 lorebook");
  expect((await wall.call("book", { use_setup: true })).prompt).toContain("Foxes are grey.");
  await wall.call(`conversations/${id}/open`, {});
  await wall.page.getByText("with Ann").waitFor();
  await wall.press("Stop playing");
  await expect.poll(async () => (await wall.call("setup")).book.play).toBeUndefined();
  expect((await wall.call(`conversations/${id}/export`)).setup).toEqual(setup);
});

test("a typed answer says so, and the end token's box agrees with its figure after a reload", async () => {
  await wall.setUp(BRIEF);
  await wall.ask("Name a colour.");
  await wall.typeAnswer("Teal.");
  expect(await wall.text(".answer-status")).toBe("You ended it here, by hand.Typed by hand");

  await wall.openTab("Whole answer");
  const box = wall.page.getByLabel("Count the odds that the model then ends");
  await box.uncheck();
  await wall.submit("Type any answer to get its odds", "Red");
  await wall.button("Put it in the chat").waitFor();
  await wall.page.reload();
  await wall.page.getByText("The odds of exactly these 1 token").waitFor();
  expect(await box.isChecked()).toBe(false);
});

test("the samples' table adds up, and why's has its baseline", async () => {
  await wall.setUp({ ...BRIEF, dials: { max_tokens: 3, temperature: 1.5 }, seed: 1 });
  await wall.ask("Name any animal.");
  await wall.chips.first().click();
  await wall.openTab("Sample");
  await wall.press("This token");
  expect((await savedCsv("samples")).slice(1).reduce((sum, row) => sum + Number(row[1]), 0)).toBe(200);
  await wall.openTab("Which words");
  expect((await savedCsv("why"))[0].slice(-2)).toEqual(['"answer"', '"logprob"']);
});

test("every text that was continued beside a chat can be reached, and a last space gets a hint", async () => {
  await wall.setUp(BRIEF);
  await wall.ask("Hello.");
  await wall.setUp({ raw: true });
  await wall.page.getByLabel("Your question").fill("Once upon a ");
  await wall.page.getByText("Your text ends in a space").waitFor();
  for (const text of ["Once a zebra", "Twice a yak"]) await wall.ask(text);
  await wall.press("Branches");
  expect(await wall.texts(".tree .asked")).toEqual(["Hello.", "Once a zebra", "Twice a yak"]);
});

test("a preset is deleted only once the user agrees", async () => {
  await wall.call("presets", { name: "Mine", dials: { top_k: 3 } });
  await wall.page.reload();
  await wall.press("More dials");
  const asked = wall.page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
  await Promise.all([asked, wall.button("Delete the preset Mine").click()]);
  expect((await wall.call("presets")).presets.at(-1).name).toBe("Mine");
});

test("lab 6 shows what the room sent only when the presenter asks", async () => {
  const phone = await live.open({}, live.room);
  await phone.evaluate(() => fetch("/api/audience/questions", { method: "POST", body: '{"text": "Rude words"}' }));
  await wall.goTo("labs", "train");
  await wall.page.getByText("Its text, and the learning rate").click();
  await wall.button("Show 1 sentence from the room").waitFor();
  expect(await wall.page.getByText("Rude words").count()).toBe(0);
  await wall.press("Show 1 sentence from the room");
  await wall.page.getByText("Rude words").waitFor();
  await phone.close();
});
