import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

import { afterEach, beforeEach, expect, test } from "vitest";

import { wallForEachTest } from "./each_test.ts";
import { type LiveWall, sharingFlags, SMOL } from "./live_wall.ts";
import { joinRoom } from "./phone_page.ts";
import { CHAT } from "./sample_files.ts";
import { SCREENS, type WallPage } from "./wall_page.ts";

const QUESTION_BOX = "Send the presenter a question";
let live: LiveWall;
let wall: WallPage;
let phone: WallPage;
wallForEachTest(["--model", SMOL, ...(await sharingFlags())], (...opened) => ([wall, live] = opened));
beforeEach(async () => {
  await wall.setUp({ dials: { max_tokens: 12 }, book: { take_notes: false } });
  await wall.call("room/questions/dismiss", {});
  phone = await joinRoom(live, wall);
});
afterEach(async () => {
  await phone.page.close();
  expect(phone.errors).toEqual([]);
});

/** Pauses an answer after its first token, and has the phone vote for the last option. */
async function startVote(): Promise<void> {
  await wall.pace("Start paused");
  await wall.submit("Your question", "Name an animal.");
  await wall.button("Step").click();
  await wall.chips.first().waitFor();
  await wall.button("Vote").click();
  await phone.page.locator(".ballot button").last().tap();
  await wall.page.getByText("1 vote so far").waitFor();
}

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
  await phone.submit(QUESTION_BOX, "<b>Name</b> an animal.");
  await wall.pace("Start paused");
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

test("a phone's reload and a second press of Vote keep the votes, and the guesses stay in sight", async () => {
  await startVote();
  await phone.page.reload();
  await expect.poll(() => phone.page.locator(".ballot button").last().getAttribute("aria-pressed")).toBe("true");
  const reopened = wall.page.waitForResponse("**/api/room/vote");
  await wall.button("Vote").click();
  await reopened;
  expect(await wall.page.locator(".panel .guesses").isVisible()).toBe(true);
  await wall.button("Reveal").click();
  await expect.poll(() => phone.text(".vote-result")).toContain("The room: 1 vote");
});

test.for([
  ["goes on", () => wall.button("Step").click()],
  ["is followed by another question", () => wall.ask("And a plant?")],
] as const)("a vote closes when its answer %s", async ([, moveOn]) => {
  await startVote();
  await moveOn();
  await wall.page.locator(".vote").waitFor({ state: "detached" });
  await phone.page.locator(".ballot").waitFor({ state: "detached" });
  await phone.page.locator(".guesses").waitFor();
});

test("a double click on a phone's Send sends once, and one on Ask this asks once", async () => {
  let sent = 0;
  phone.page.on("request", (request) => request.url().endsWith("/questions") && ++sent);
  for (const question of ["One?", "Two?"]) {
    await phone.page.getByLabel(QUESTION_BOX).fill(question);
    await phone.button("Send").dblclick();
    await phone.page.getByText("Sent.").waitFor();
  }
  expect(sent).toBe(2);
  await wall.button("Room (2)").click();
  await wall.button("Show 2 questions").click();
  await wall.answerTo(() => wall.page.getByRole("button", { name: "Ask this" }).first().dblclick());
  await wall.button("Room (1)").waitFor();
  expect((await wall.call("export")).answers).toHaveLength(1);
});

test("a phone counts a Hindi question in letters, and keeps one that is too long", async () => {
  const box = phone.page.getByLabel(QUESTION_BOX);
  await box.fill("क".repeat(501));
  expect(await phone.text("footer p")).toBe("501 of 500 characters. Shorten it to send it.");
  await box.press("Enter");
  await box.press("Backspace");
  expect(await phone.text("footer p")).toBe("500 of 500 characters");
  await box.press("Enter");
  await phone.page.getByText("Sent.").waitFor();
  expect((await wall.call("room")).questions).toMatchObject([{ text: "क".repeat(500) }]);
});

test("a phone gets the whole of a reopened conversation, imported messages too", async () => {
  await wall.drop({ "chat.jsonl": CHAT });
  await wall.press("Open it");
  await wall.page.locator(".prose").waitFor();
  await wall.press("Tokens");
  const texts = [await wall.ask("Name a fruit."), await wall.ask("Name a bird.")];
  await wall.press("New conversation");
  await phone.page.locator(".waiting").waitFor();
  await wall.press("Saved");
  await wall.page.getByRole("button", { name: "Open", exact: true }).first().click();
  await expect.poll(() => phone.texts(".watched h2")).toEqual(["Hi.", "Name a fruit.", "Name a bird."]);
  await expect.poll(() => phone.texts(".imported, .answer-text")).toEqual(["Welcome!", ...texts]);
});

test("a phone gets every column of Side by side under its label, and then the chat again", async () => {
  const text = await wall.ask("What is the capital of France?");
  await wall.more("Side by side");
  await wall.pace("Start paused");
  await wall.press("Ask this of all");
  await expect.poll(() => wall.page.locator(".column").getByText("Paused.").count()).toBe(3);
  await wall.button("Step").click();
  await expect.poll(() => wall.page.locator(".column .chip").count()).toBe(3);
  const labels = ["Temperature 0 (greedy)", "Temperature 0.7", "Temperature 1.2"];
  await expect.poll(() => phone.texts(".watched-column h3")).toEqual(labels);
  await expect.poll(() => phone.texts(".answer-text")).toEqual(await wall.texts(".column .answer-text"));
  await wall.press("Wall");
  await expect.poll(() => phone.texts(".answer-text")).toEqual([text]);
});

test("of a client's request a phone gets only the user's words and the answer", async () => {
  const { url, key } = await wall.call("client");
  const requests = [
    ["completions", { prompt: "Secret persona.\nUser: Name a fruit.\nBot:" }, []],
    ["chat/completions", { messages: [{ role: "system", content: "Secret rules." }] }, []],
    [
      "chat/completions",
      {
        messages: [
          { role: "system", content: "Secret rules." },
          { role: "user", content: "Name a bird." },
        ],
      },
      ["Name a bird."],
    ],
  ] as const;
  for (const [route, fields, questions] of requests) {
    const body = JSON.stringify({ ...fields, temperature: 0, max_tokens: 1 });
    await fetch(`${url}/${route}`, { method: "POST", headers: { Authorization: `Bearer ${key}` }, body });
    const { id } = (await wall.call("export")).answers.at(-1);
    await phone.page.locator(`[data-answer="${id}"] .chip`).waitFor();
    expect(await phone.texts(".watched h2")).toEqual(questions);
    expect(await phone.text("body")).not.toContain("Secret");
  }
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
    await wall.page.locator(".model-name").click();
    await wall.submit("A server's address", `127.0.0.1:${(engine.address() as AddressInfo).port}`);
    await expect.poll(() => wall.text(".model-name b")).toBe("plain");
    await wall.goTo("chat", "setup");
    expect(await wall.text('[data-dial="top_k"]')).toContain("has no such dial");
    expect(await wall.page.getByLabel("Top-k", { exact: true }).isDisabled()).toBe(true);
    expect(await wall.ask("Hi")).toBe("Hello");
    expect(await wall.text(".panel")).toContain("no odds");
    expect(await wall.tile("Tokens sent")).toMatch(/^about \d+$/);
    await expect.poll(() => phone.text(".answer-text")).toBe("Hello");
  } finally {
    await wall.page.locator(".model-name").click();
    await wall.button(`Switch to ${SMOL}`).click();
    await wall.page.locator('tr[aria-current="true"]', { hasText: SMOL }).waitFor();
    engine.close();
  }
});

test.for(SCREENS)("the room, the models, presenting and the monitor fit $name", async (screen) => {
  for (const { page } of [wall, phone]) {
    await page.setViewportSize(screen.viewport);
    await page.emulateMedia({ colorScheme: screen.colorScheme ?? null });
  }
  await wall.ask("What do bees make?");
  await phone.page.locator(".guesses").waitFor();
  await phone.expectToFit(screen);
  for (const name of ["Room", "SmolLM2-135M-Instruct", "Wall", ...(screen.hasTouch ? [] : ["Present"])]) {
    await wall.button(name).click();
    await wall.expectToFit(screen);
  }
  await wall.page.goto(new URL("/monitor/", live.link).href);
  await wall.page.getByRole("img", { name: /^Core 1: \d+%/ }).waitFor();
  expect(await wall.page.locator("figure .doing-answer").count()).toBeGreaterThan(0);
  await wall.expectToFit({ ...screen, hasTouch: true }); // It may scroll down.
});

test("the monitor and the wall's strip drop their figures when the server has gone", async () => {
  await wall.ask("What do bees make?");
  await wall.page.locator(".strip svg").first().waitFor();
  const monitor = await live.open();
  await monitor.goto(new URL("/monitor/", live.link).href);
  await monitor.locator("figure").first().waitFor();
  await live.restart(async () => {
    await monitor.getByRole("alert").getByText("seeit does not answer").waitFor();
    expect(await monitor.locator("figure").count()).toBe(0);
    await expect.poll(() => wall.text(".strip")).toBe("Open the monitorNo readings");
    await phone.page.getByText("Connecting…").waitFor();
  });
  await phone.page.locator(".waiting").waitFor();
  await monitor.close();
});
