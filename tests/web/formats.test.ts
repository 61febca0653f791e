// Formats, bans, documents and the table of cases. These run on the site too.
import { expect, test } from "vitest";

import { wallForEachTest } from "./each_test.ts";
import { type LiveWall, SMOL } from "./live_wall.ts";
import { SCREENS, type WallPage } from "./wall_page.ts";

let wall: WallPage;
let live: LiveWall;
wallForEachTest(["--model", SMOL], (opened, server) => ([wall, live] = [opened, server]));

const FRANCE = "What is the capital of France?";

async function useFormat(kind: string, text: string): Promise<void> {
  const editor = wall.page.locator(".format-editor");
  await editor.getByText(kind, { exact: true }).first().click();
  await editor.locator("textarea").fill(text);
  await editor.getByRole("button", { name: "Use this format" }).dblclick();
}

test("a bad schema is refused where it is typed, and a good one holds the answer after a reload", async () => {
  await wall.withDials("Format", async () => {
    await useFormat("JSON Schema", '{"properties": {"a": {"not": {}}}}');
    await wall.page.locator(".format-editor").getByText("#/properties/a").waitFor();
    await useFormat("JSON Schema", '{"properties": {"city": {"type": "string"}}, "required": ["city"]}');
    await expect.poll(async () => (await wall.call("setup")).dials.schema).toContain("city");
  });
  await wall.page.reload();
  await wall.ask(FRANCE);
  const { text, tokens } = await wall.shownAnswer();
  expect(JSON.parse(text)).toEqual({ city: "Paris" });
  const forced = tokens.filter((token: { forced?: boolean }) => token.forced).length;
  expect(await wall.page.locator(".answer-text .chip.forced").count()).toBe(forced);
  expect(await wall.text(".format-note")).toMatch(/to what the format allows\. It wanted The/);
  await wall.page.locator(".format-note button").click();
  await wall.page.locator(".panel").getByText("Format").first().waitFor();
});

test("choices say when the pick is not the likeliest whole text", async () => {
  await wall.setUp({ dials: { choices: ["The city of Lyon", "Paris"] } });
  await wall.ask(FRANCE);
  await expect
    .poll(() => wall.text(".format-note"))
    .toMatch(/Paris is the likeliest choice\. Token by token, it picked/);
});

test("a banned phrase shows as a struck-out attempt", async () => {
  await wall.withDials("Favour and avoid", () => wall.submit("A phrase", "is Paris"));
  expect(await wall.ask(FRANCE)).not.toMatch(/is paris/i);
  expect(await wall.page.locator(".struck").first().getAttribute("data-text")).toBe("is Paris");
});

test("a dropped text file becomes a part of the book, and only once", async () => {
  const file = { "notes.md": Buffer.from("\uFEFF# The bakery\r\nThe cat is called Marzipan.\r\n") };
  for (const again of [file, file]) await wall.drop(again);
  const documents = async () => (await wall.call("setup")).book.parts.documents.text;
  await expect.poll(documents).toBe("# The bakery\nThe cat is called Marzipan.");
  await wall.goTo("chat");
  expect(await wall.ask("What is the cat called?")).toContain("Marzipan");
});

test("cases are pasted, run, seen from a second tab, and opened with Why", async () => {
  await wall.goTo("cases");
  await wall.page.getByLabel("Paste two columns").fill(`${FRANCE}\tParis\nWhat is the cat called?\tMarzipan\n`);
  await wall.press("Add these");
  await wall.call("cases", { max_tokens: 10 });
  await wall.button("Run").dblclick();
  await wall.page.getByText("1 of 2 cases pass.").waitFor();
  await wall.press("Add a version");
  await wall.page.getByLabel("Its system prompt").fill("The cat is called Marzipan.");
  await wall.press("Add it");
  await wall.page.getByText("2 answers left to write.").waitFor();
  await wall.press("Run");
  await wall.page.getByText("The versions disagree on").waitFor();
  expect((await wall.texts(".case-grid tbody th"))[0]).toContain("changed");
  for (const screen of SCREENS.toReversed()) {
    await wall.page.setViewportSize(screen.viewport);
    await wall.expectToFit(screen);
  }

  await wall.page.reload();
  await wall.page.locator('[data-passed="false"] button').first().click();
  await wall.page.waitForURL(/tab=without.*rival=/);
  expect((await wall.shownAnswer()).question).toBe("What is the cat called?");
  await wall.page.goBack();
  const other = await live.open({}, `${live.link}#view=cases`);
  await other.getByText(process.env.SITE ? /another tab|disagree/ : "The versions disagree on").waitFor();
  await other.close();
});
