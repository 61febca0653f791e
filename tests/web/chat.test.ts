// What is on the wall is what gets sent, whichever tab, click or model comes next.
import { expect, test } from "vitest";

import { wallForEachTest } from "./each_test.ts";
import { GPT2, type LiveWall, SMOL } from "./live_wall.ts";
import { overHttp } from "./over_http.ts";
import { WallPage } from "./wall_page.ts";

const FRANCE = "What is the capital of France?";
let wall: WallPage;
let live: LiveWall;
wallForEachTest(["--model", SMOL], (...opened) => ([wall, live] = opened));

const questionsOn = async (tab: WallPage) => (await tab.texts(".exchange h2")).map((text) => text.trim());
const questions = () => questionsOn(wall);
const answerCount = async () => (await wall.call("export")).answers.length;

test("a pasted system prompt keeps its line breaks", async () => {
  const prompt = "Answer with one of:\n- yes\n- no";
  await wall.page.getByLabel("System prompt").fill(prompt);
  await wall.ask("Is the sky blue?");
  expect((await wall.shownAnswer()).system).toBe(prompt);
});

overHttp("a second tab has the same set-up and the same path, and follows a change in either", async () => {
  await wall.setDial("Length limit", 4, "Ending");
  await wall.setDial("Temperature", 1.25);
  for (const question of ["One?", "Two?"]) await wall.ask(question);
  await wall.answerTo(() => wall.page.getByRole("button", { name: "Ask again" }).first().click());
  await wall.button("Earlier answer").click();
  await expect.poll(questions).toEqual(["One?", "Two?"]);

  const other = new WallPage(await live.open());
  await expect.poll(() => questionsOn(other)).toEqual(["One?", "Two?"]);
  await other.setDial("Top-k", 7);
  await other.ask("Three?");
  await expect.poll(questions).toEqual(["One?", "Two?", "Three?"]);
  expect((await wall.shownAnswer()).dials).toMatchObject({ temperature: 1.25, top_k: 7, max_tokens: 4 });
  expect(await wall.page.getByLabel("Top-k, typed").inputValue()).toBe("7");
  await other.page.close();
});

overHttp("changes made while one is being written go in one write, and a question waits for it", async () => {
  const writes: string[] = [];
  const { promise: released, resolve: release } = Promise.withResolvers<undefined>();
  await wall.page.route("**/api/setup", async (route) => {
    writes.push(route.request().method());
    await released;
    await route.continue();
  });
  await wall.page.getByLabel("System prompt").fill("");
  await wall.page.getByLabel("System prompt").pressSequentially("Say no.");
  await wall.answerTo(() => wall.submit("Your question", "Yes?").then(() => release(undefined)));
  expect(writes).toEqual(["POST", "POST"]);
  expect((await wall.shownAnswer()).system).toBe("Say no.");
});

overHttp("a dragged dial is written when it starts and when it rests", async () => {
  await wall.setUp({ dials: { max_tokens: 2 } });
  await wall.ask(FRANCE);
  const written: number[] = [];
  // Firefox's driver shows no request's body, so the replies are read.
  wall.page.on("response", async (response) => {
    if (response.url().endsWith("/api/setup")) written.push((await response.json()).dials.temperature);
  });
  // The page's clock stands still, so that a slow machine makes no rests of its own.
  await wall.holdClock();
  for (const value of ["0.1", "0.5", "0.9", "1.2"])
    await wall.page.getByLabel("Temperature", { exact: true }).fill(value);
  await expect.poll(() => written).toEqual([0.1]);
  await wall.page.clock.resume();
  await expect.poll(() => written).toEqual([0.1, 1.2]);
});

test("a double click on a suggestion, a guess or Ask again acts once, however slow the second click", async () => {
  await wall.setUp({ dials: { max_tokens: 8 } });
  const acts = [wall.button(FRANCE), wall.page.locator(".guess .branch").nth(1), wall.button("Ask again")];
  for (const control of acts) await wall.answerTo(() => control.dblclick());
  expect(await answerCount()).toBe(3);

  await wall.askAgain();
  await wall.button("Ask again").dispatchEvent("click", { detail: 2 });
  await wall.ask("And of Italy?");
  expect(await answerCount()).toBe(5);
});

test("Ask again says what has changed in the book, and each answer leads to the book that it was sent", async () => {
  await wall.setUp({ book: { take_notes: false } });
  await wall.ask(FRANCE);
  await wall.askAgain();
  expect(await wall.page.locator(".book-change").count()).toBe(0);
  await wall.call("notes", { text: "The user lives in Lisbon." });
  await wall.askAgain();
  expect(await wall.text(".book-change")).toBe("The book has changed since the earlier answer: whiteboard.");
  await wall.more("What it was sent");
  expect(await wall.text('.sent [data-kind="whiteboard"]')).toContain("Lisbon");

  await wall.page.goBack();
  await wall.button("Earlier answer").click();
  await wall.page.getByText("Answer 2 of 3").waitFor();
  const { prompt_ids } = await wall.shownAnswer();
  await wall.more("What it was sent");
  await wall.press("Raw text");
  expect(await wall.text(".raw")).toContain(FRANCE);
  expect(await wall.text(".raw")).not.toContain("Lisbon");
  expect(await wall.text(".book-total b")).toBe(String(prompt_ids.length));
});

test("retrying an early turn stops the later answer that it hides", async () => {
  await wall.ask(FRANCE);
  await wall.pace("Start paused");
  await wall.submit("Your question", "And of Italy?");
  await wall.button("Step").waitFor();
  const { id } = await wall.shownAnswer();
  await wall.answerTo(() => wall.page.getByRole("button", { name: "Ask again" }).first().click());
  expect(await questions()).toEqual([FRANCE]);
  expect((await wall.call(`answers/${id}`)).stop).toBe("stopped");
});

test("an edit ends when another answer takes its place", async () => {
  await wall.ask(FRANCE);
  await wall.askAgain();
  await wall.more("Edit answer");
  await wall.button("Earlier answer").click();
  await wall.page.getByText("Answer 1 of 2").waitFor();
  expect(await wall.page.getByLabel("The answer, edited").count()).toBe(0);
});

overHttp(
  "after a restart a chat has its set-up and its path, and Branches previews a branch from where it parts",
  async () => {
    await wall.ask(FRANCE);
    await wall.chips.getByText("Paris").click();
    await wall.answerTo(() => wall.submit("Or put your own words here", "Lyon"));
    await wall.button("Earlier answer").click();
    await wall.page.getByText("Answer 1 of 2").waitFor();
    await wall.setUp({ system: "Be brief.\nBe kind.", dials: { temperature: 1.25 } });

    await live.restart();
    await wall.page.goto(live.link);
    await wall.page.getByRole("button", { name: "go back to" }).click();
    await wall.page.getByText("Answer 1 of 2").waitFor();
    await expect.poll(() => wall.page.getByLabel("Temperature, typed").inputValue()).toBe("1.25");
    expect(await wall.page.getByLabel("System prompt").inputValue()).toBe("Be brief.\nBe kind.");
    await wall.button("Branches").click();
    await expect.poll(() => wall.text(".node button")).toMatch(/^Lyon/);
  },
);

test("an imported message claims no dials and no seed", async () => {
  const lines = [
    { user_name: "You", character_name: "Ada" },
    { name: "You", is_user: true, mes: "Hello." },
    { name: "Ada", is_user: false, mes: "Good day.", swipes: ["Good day.", "Go away."], swipe_id: 0 },
  ];
  const { conversation } = await wall.call(
    "imports?name=Ada.jsonl",
    lines.map((line) => JSON.stringify(line)).join("\n"),
  );
  await wall.call(`conversations/${conversation}/open`, {});
  await wall.button("Branches").click();
  for (const index of [0, 1]) await wall.page.locator(".node input").nth(index).check();
  await expect.poll(() => wall.text(".parting > p")).toBe("Their text differs.");
  expect(await wall.text(".scene")).toContain("Imported: its dials are not known");
  expect(await wall.text(".scene")).not.toMatch(/Temperature|seed/);
});

test("a file that has gone is named, holds up no question, and can be unticked", async () => {
  const { id } = await wall.call("imports?name=Town.json", {
    entries: { 0: { key: ["tower"], content: "It leans." } },
  });
  await wall.setUp({ book: { play: { lorebooks: [id] } } });
  await wall.call("imports/delete", { id });
  await expect.poll(() => wall.text(".notice")).toContain("No longer here: “Town”");
  expect(await wall.ask(FRANCE)).toContain("Paris");
  await wall.button("Untick").click();
  await wall.page.locator(".notice").waitFor({ state: "detached" });
  expect((await wall.call("setup")).book.play.lorebooks).toEqual([]);
});

async function switchTo(name: string): Promise<void> {
  await wall.call("model", { name });
  await wall.page.locator(".model-name", { hasText: name.split("/")[1] ?? "" }).waitFor({ timeout: 500_000 });
}

test("a switch says that it ended an answer, carries a preset's banned words, and names those that it drops", async () => {
  const { tokens } = await wall.call("tokens", { search: " Paris" });
  const paris = tokens.find(({ text }: { text: string }) => text === " Paris").id;
  // Token 1 is <|im_start|>, for which GPT-2 has no token.
  await wall.call("presets", { name: "No Paris", dials: { banned_tokens: [paris, 1] } });
  await wall.pace("Start paused");
  await wall.submit("Your question", FRANCE);
  await wall.button("Step").waitFor();

  await switchTo(GPT2);
  await expect.poll(() => wall.text(".answer-status")).toMatch(/^Another model took over/);
  await wall.choosePreset("No Paris");
  await expect.poll(() => wall.text(".notice")).toMatch(/left out: "<\|im_start\|>"\./);
  await wall.withDials("Favour and avoid", () =>
    expect.poll(() => wall.texts('[data-dial="banned_tokens"] .item .token-label')).toEqual(["·Paris"]),
  );
  await switchTo(SMOL);
}, 600_000);

test("Branches names two models that gave the same text, and shows both answers", async () => {
  for (const model of [GPT2, SMOL]) {
    await switchTo(model);
    const { id } = await wall.call("answers", { question: "One, two,", raw: true, text: " three" });
    await wall.page.locator(`[data-answer="${id}"] + [data-stop]`).waitFor();
  }
  await wall.button("Branches").click();
  for (const index of [0, 1]) await wall.page.locator(".node input").nth(index).check();
  await expect.poll(() => wall.text(".parting > p")).toBe("Two models wrote the same text.");
  expect(await wall.texts(".parting h3")).toEqual(["gpt2", "SmolLM2-135M-Instruct"]);
  expect(await wall.texts(".parting .chip:not(.marker)")).toEqual(["three", "three"]);
}, 600_000);

test("a base model's prompt leaves the chat alone, and what a switch drops is said", async () => {
  await wall.ask(FRANCE);
  const first = await wall.shownAnswer();
  const chat = await wall.askAgain();
  await wall.setUp({ dials: { max_tokens: 4, banned_tokens: [1] } });
  await switchTo(GPT2);
  await expect.poll(() => wall.text(".notice")).toContain("<|im_start|>");
  await wall.ask("One, two, three,");
  await wall.call("show", { answer: first.id });
  await expect.poll(questions).toEqual([FRANCE]);
  expect(await wall.ask("Monday, Tuesday, Wednesday,")).toMatch(/^ Thursday/);
  expect(await wall.text(".base-note")).toMatch(/This is a base model.*Your chat is kept/);

  await wall.openTab("Whole answer");
  await wall.submit("Type any answer", "Thursday");
  await wall.button("Score it with a space").click();
  await expect.poll(() => wall.texts(".whole .name")).toEqual(["·Thursday"]);
  expect(await wall.page.locator(".no-space").count()).toBe(0);

  await switchTo(SMOL);
  await expect.poll(() => wall.texts(".answer-text")).toEqual([chat]);
  await wall.ask("And of Italy?");
  expect(await questions()).toEqual([FRANCE, "And of Italy?"]);
}, 600_000);
