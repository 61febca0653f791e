// An error names its cause in plain words, and goes when its cause does.
import { expect, test } from "vitest";

import { wallForEachTest } from "./each_test.ts";
import { SMOL } from "./live_wall.ts";
import { WallPage } from "./wall_page.ts";

let wall: WallPage;
wallForEachTest(["--model", SMOL], (opened) => (wall = opened));

test("“does not fit” goes once the context has grown", async () => {
  await wall.setUp({ book: { context: 64 } });
  await wall.submit("Your question", "word ".repeat(100));
  await expect.poll(() => wall.text(".ask-error")).toContain("does not fit");
  await wall.setDial("Context", 1024);
  await wall.page.locator(".ask-error").waitFor({ state: "detached" });
});

test("a failed switch stays closed after a reload, and the next failure shows", async () => {
  for (const folder of ["./no-such-folder", "./another-missing-one"]) {
    await wall.call("model", { name: folder });
    await wall.page.locator(".notice", { hasText: folder.slice(2) }).waitFor();
    await wall.press("Close");
    await wall.page.reload();
    await wall.page.locator(".model-name").waitFor();
    expect(await wall.texts(".notice")).toEqual([]);
  }
});

test("a chat that is deleted in one tab leaves the list and the replay of another", async () => {
  await wall.setUp({ dials: { max_tokens: 2 }, book: { take_notes: false } });
  await wall.ask("Soon gone?");
  const opened = wall.page.waitForEvent("popup");
  await wall.page.evaluate(() => void open("#view=saved"));
  const second = new WallPage(await opened);
  await second.page.getByRole("button", { name: "Replay" }).first().click();
  await second.page.locator(".answer-text").waitFor();

  await wall.press("Saved");
  wall.page.once("dialog", (dialog) => void dialog.accept());
  await wall.page.getByRole("button", { name: "Delete" }).first().click();
  await second.page.locator(".answer-text").waitFor({ state: "detached" });
  await second.press("‹ Saved");
  expect(await second.texts(".listing h3")).not.toContain("Soon gone?");
});

test("a dropped web page that is no report is told apart", async () => {
  await wall.drop({ "chat.html": Buffer.from("<!doctype html><title>See It Think</title>") });
  await expect.poll(() => wall.text(".class .problem")).toMatch(/^chat.html is not a report.*export it as JSON/);
  await wall.goTo("chat");
});

test("columns whose prompts differ only at the end have different headings", async () => {
  await wall.goTo("compare");
  for (const [at, end] of ["French", "German"].entries()) {
    const column = wall.page.locator(".column").nth(at);
    await column.locator("summary").click();
    await column.getByLabel("Its system prompt").fill(`You are a helpful assistant, and you answer in ${end}.`);
  }
  const [first, second] = await wall.texts(".column summary");
  expect([first.includes("French"), second.includes("German")]).toEqual([true, true]);
});
