import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "vitest";

import { type LiveWall, sharingFlags, SMOL, startWall } from "./live_wall.ts";
import { SCREENS, WallPage } from "./wall_page.ts";

const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true };
const GPT2 = "openai-community/gpt2";
let live: LiveWall;
let wall: WallPage;
let phone: WallPage;

async function openWall(screen?: object): Promise<WallPage> {
  const opened = new WallPage(await live.open(screen));
  await opened.page.getByRole("button", { name: "Wall", exact: true }).click({ timeout: 500_000 });
  await opened.reset();
  return opened;
}

async function joinRoom(screen: object = PHONE): Promise<WallPage> {
  const { link } = await wall.page.evaluate(async () => (await fetch("/api/room")).json());
  const joined = new WallPage(await live.open(screen, link));
  await joined.page.getByText("Live").waitFor();
  return joined;
}

beforeAll(async () => {
  live = await startWall(["--model", SMOL, ...(await sharingFlags())]);
});
afterAll(() => live.close());
beforeEach(async () => {
  wall = await openWall();
  phone = await joinRoom();
});
afterEach(async () => {
  await Promise.all([wall.page.close(), phone.page.close()]);
  expect([...wall.errors, ...phone.errors]).toEqual([]);
});

test("a phone follows the wall, taps a token, goes blank with it, and is turned out by a revoked link", async () => {
  const text = await wall.ask("What is the capital of France?");
  await expect.poll(() => phone.text(".answer-text")).toBe(text);
  await wall.chips.getByText("Paris").hover();
  await expect.poll(() => wall.text(".guess.picked")).toContain("Paris");
  await phone.chips.getByText("Paris").tap();
  await expect.poll(() => phone.texts(".guesses li")).toEqual(await wall.texts(".guesses li"));

  await wall.page.getByRole("heading", { name: "See It Think" }).click();
  await wall.page.keyboard.press("b");
  for (const { page } of [wall, phone]) await page.locator(".blank").waitFor();
  expect(await phone.text("body")).not.toContain("Paris");
  await wall.page.keyboard.press(".");
  await expect.poll(() => phone.text(".answer-text")).toBe(text);

  await wall.button("Room").click();
  wall.page.once("dialog", (dialog) => void dialog.accept());
  await wall.button("Revoke the link").click();
  await phone.page.getByText("This link has ended").waitFor();
});

test("a viewer's question is put by the presenter, who clicks through it and lets the room vote", async () => {
  await phone.submit("Send the presenter a question", "<b>Name</b> an animal.");
  await wall.button("Start paused").click();
  await wall.button("Present").click();
  await wall.button("Room (1)").click();
  await wall.button("Show 1 question").click();
  await wall.button("Ask this").click();
  await expect.poll(() => phone.text("h2")).toBe("<b>Name</b> an animal.");
  await wall.page.getByText("Paused.").waitFor();
  for (const count of [1, 2]) {
    await wall.page.keyboard.press("PageDown");
    await expect.poll(() => wall.chips.count()).toBe(count);
  }

  await wall.button("Vote").click();
  const option = phone.page.locator(".ballot button").last();
  const picked = await option.textContent();
  await option.tap();
  await wall.page.getByText("1 vote so far").waitFor();
  await wall.button("Reveal").click();
  await expect
    .poll(() => phone.texts(".vote-result li"))
    .toEqual(
      await wall.page
        .locator(".vote-result")
        .waitFor()
        .then(() => wall.texts(".vote-result li")),
    );
  await wall.answerTo(() => wall.page.getByRole("button", { name: "Go on with the room's" }).click());
  await expect.poll(() => phone.text(".answer-text .by-hand")).toBe(picked?.replace("·", ""));
});

test("one question goes to two models, and the wall comes back to its own", async () => {
  await wall.withDials("Ending", () => wall.setDial("Length limit", 24));
  await wall.page.locator('[data-tile="Model"] button').click();
  await wall.page.getByLabel(`Compare ${GPT2}`).check();
  await expect.poll(() => wall.text(`tr:has-text("${GPT2}")`)).toMatch(/124 million.*50,257.*1,024/);
  await wall.submit("One question for all", "Why is the sky blue?");
  await expect.poll(() => wall.page.locator(".lap-figures").count(), { timeout: 500_000 }).toBe(2);
  expect(await wall.text(".lap-figures")).toMatch(/^24 tokens written in .* a second$/);
  await wall.page.getByLabel("One question for all").waitFor();
  await wall.button("Wall").click();
  expect(await wall.tile("Model")).toBe("SmolLM2-135M-Instruct");
});

test("the form connects to a server that reports no odds, and the page says what is off", async () => {
  const chunk = (delta: object, finish_reason?: string): string =>
    `data: ${JSON.stringify({ choices: [{ delta, finish_reason }] })}\n\n`;
  const engine = createServer(({ url }, reply) => {
    if (url === "/v1/models") reply.end(JSON.stringify({ data: [{ id: "plain" }] }));
    else if (url === "/v1/chat/completions") reply.end(chunk({ content: "Hello" }) + chunk({}, "stop"));
    else reply.writeHead(404).end();
  }).listen(0, "127.0.0.1");
  await once(engine, "listening");
  try {
    await wall.button("Models").click();
    await wall.submit("A server's address", `127.0.0.1:${(engine.address() as AddressInfo).port}`);
    await wall.button("Wall").click();
    await expect.poll(() => wall.tile("Model")).toBe("plain");
    expect(await wall.text('[data-dial="top_k"]')).toContain("has no such dial");
    expect(await wall.page.getByLabel("Top-k", { exact: true }).isDisabled()).toBe(true);
    expect(await wall.ask("Hi")).toBe("Hello");
    expect(await wall.text(".panel")).toContain("no odds");
    expect(await wall.tile("Tokens sent")).toMatch(/^about \d+$/);
    await expect.poll(() => phone.text(".answer-text")).toBe("Hello");
  } finally {
    await wall.button("Models").click();
    await wall.button(`Switch to ${SMOL}`).click();
    await wall.page.locator('tr[aria-current="true"]', { hasText: SMOL }).waitFor();
    engine.close();
  }
});

test.for(SCREENS)("the room, the models, presenting and the monitor fit $name", async (screen) => {
  await Promise.all([wall.page.close(), phone.page.close()]);
  wall = await openWall(screen);
  phone = await joinRoom(screen);
  await wall.ask("What do bees make?");
  await phone.page.locator(".guesses").waitFor();
  await phone.expectToFit(screen);
  for (const name of ["Room", "Models", "Wall", ...(screen.hasTouch ? [] : ["Present"])]) {
    await wall.button(name).click();
    await wall.expectToFit(screen);
  }
  await wall.page.goto(new URL("/monitor/", live.link).href);
  await wall.page.getByRole("img", { name: /^Core 1: \d+%/ }).waitFor();
  expect(await wall.page.locator("figure .doing-answer").count()).toBeGreaterThan(0);
  await wall.expectToFit({ ...screen, hasTouch: true }); // It may scroll down.
});
