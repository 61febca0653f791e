// Ordinary use, in a random order. After every step the tabs, the book, the exports and a phone must have one chat.
// SEEIT_TEST_SEEDS=2,3,4 tries other orders.
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";

import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";

import { Choices, ExpectedChat, pathTo, type Turn } from "./expected_chat.ts";
import { exportsOf, type Said } from "./exports.ts";
import { GPT2, type LiveWall, sharingFlags, SMOL, startWall } from "./live_wall.ts";
import { joinRoom } from "./phone_page.ts";
import { WallPage } from "./wall_page.ts";

const SEEDS = (process.env.SEEIT_TEST_SEEDS ?? "1").split(",").map(Number);
const SUBJECTS = ["a fruit", "a bird", "a river", "a colour", "a metal", "a city", "a tree", "a game"];
const SHORT = 5;

let live: LiveWall;
let choose: Choices;
let chat: ExpectedChat;
let conversation: number;
/** The first is the one in use, and the other only looks on. */
let tabs: WallPage[];
let wall: WallPage;
let phone: WallPage;
let asked = 0;

beforeAll(async () => {
  live = await startWall(["--model", SMOL, ...(await sharingFlags())]);
});
afterAll(() => live.close());

const newQuestion = (): string => `Start poem ${++asked}, about ${choose.oneOf(SUBJECTS)}.`;
const exchangeOf = ({ id }: Turn) => wall.page.locator(`[data-exchange="${id}"]`);
const clickIn = (turn: Turn, name: string) =>
  ["Side by side", "Edit question"].includes(name)
    ? wall.more(name, exchangeOf(turn))
    : exchangeOf(turn).getByRole("button", { name, exact: true }).click();
const said = (turns: Turn[]): Said[] => turns.map(({ question, text }) => [question, text]);
/** Chips mark line breaks and show the end token, so text on a screen is compared without either. */
const bare = (text: string): string => text.replaceAll("<|im_end|>", "").replace(/[\s↵◌]/g, "");

/** The messages of a prompt in SmolLM2's template. */
function messagesIn(prompt: string): string[][] {
  return [...prompt.matchAll(/<\|im_start\|>(\w+)\n(.*?)<\|im_end\|>/gs)].map(([, role, text]) => [role, text.trim()]);
}

function expectedMessages(parent: Turn | undefined, question: string): string[][] {
  const history = pathTo(parent).flatMap((turn) => [
    ["user", turn.question],
    ["assistant", turn.text.trim()],
  ]);
  return [["system", chat.system], ...history, ["user", question]];
}

/** Reads a finished answer, and checks that it was sent the chat down to `parent`. */
async function written(id: number, question: string, parent: Turn | undefined): Promise<Turn> {
  const { prompt } = await wall.call(`answers/${id}/book`, {});
  expect(messagesIn(prompt)).toEqual(expectedMessages(parent, question));
  return { id, question, parent, text: (await wall.call(`answers/${id}`)).text };
}

/** Does an act that starts one answer, on fresh dice so that versions differ, and gives its id once it has ended. */
async function idOfAnswerTo(act: () => Promise<unknown>): Promise<number> {
  await wall.setUp({ seed: choose.below(1e6) });
  const started = wall.page.waitForResponse((response) => response.status() === 201);
  // The reply is read at once, since it is gone after a reload.
  const [{ id }] = await Promise.all([started.then((response) => response.json()), act()]);
  await wall.page.locator(`[data-answer="${id}"] + [data-stop]`).waitFor();
  return id;
}

async function addToChat(question: string, parent: Turn | undefined, act: () => Promise<unknown>): Promise<void> {
  const id = await idOfAnswerTo(act);
  expect((await wall.call(`answers/${id}`)).dials.temperature).toBe(chat.temperature);
  chat.add(await written(id, question, parent));
}

/** A branch goes on from its trunk's own prompt, whatever the system prompt has become since. */
async function branchFrom(trunk: Turn): Promise<Turn> {
  await wall.page.locator(`[data-answer="${trunk.id}"] .chip`).first().click();
  await wall.openTab("Guesses");
  const id = await idOfAnswerTo(() => wall.page.locator(".guess:not(.picked) .branch").first().click());
  const [branch, original] = await Promise.all([id, trunk.id].map((one) => wall.call(`answers/${one}`)));
  expect(branch.prompt_ids).toEqual(original.prompt_ids);
  return { ...trunk, id, text: branch.text };
}

/** Puts the last question side by side, and gives the columns' answers. */
async function sideBySide(): Promise<Turn[]> {
  const last = chat.last as Turn;
  const columnIds = () =>
    wall.page
      .locator(".column [data-answer]:has(+ [data-stop])")
      .evaluateAll((all) => all.map((one) => Number(one.getAttribute("data-answer"))));
  const newest = (await wall.call("export")).answers.at(-1).id;
  await clickIn(last, "Side by side");
  await wall.page.locator(".column").first().waitFor();
  for (const column of await wall.page.locator(".column").all()) {
    await column.locator("summary").click();
    await column.getByRole("button", { name: "Copy all the wall's dials" }).click();
    await column.locator("summary").click();
  }
  const columns = await wall.page.locator(".column").count();
  await wall.page
    .getByRole("button", { name: /^Ask (this of all|all again)$/ })
    .first()
    .click();
  await expect.poll(async () => (await columnIds()).filter((id) => id > newest).length).toBe(columns);
  await expect.poll(() => phone.page.locator(".watched-column h3").count()).toBe(columns);
  return Promise.all((await columnIds()).map((id) => written(id, last.question, last.parent)));
}

async function reopen(): Promise<void> {
  await wall.button("Saved").click();
  await wall.page.locator(".listing").first().getByRole("button", { name: "Open" }).click();
}

function storedSetup(): unknown {
  using database = new DatabaseSync(join(live.home, "seeit.db"), { readOnly: true });
  return JSON.parse(String(database.prepare("SELECT setup FROM conversations WHERE id = ?").get(conversation)?.setup));
}

async function comeBack(): Promise<void> {
  for (const { page } of tabs) await page.goto(live.link);
  await wall.page.locator(".model-name").waitFor({ timeout: 500_000 });
  await reopen();
}

async function crash(): Promise<void> {
  await live.crash();
  await comeBack();
}

const STEPS: Record<string, () => Promise<unknown>> = {
  ask() {
    const question = newQuestion();
    return addToChat(question, chat.last, () => wall.submit("Your question", question));
  },
  async "ask, and reload in mid-answer"() {
    const question = newQuestion();
    await addToChat(question, chat.last, async () => {
      await wall.pace("Start paused");
      await wall.submit("Your question", question);
      await wall.button("Step").click();
      await wall.page.locator(".exchange", { hasText: question }).locator(".chip").waitFor();
      await wall.page.reload();
      await wall.button("Go on").click();
    });
  },
  retry() {
    const turn = choose.oneOf(chat.path);
    return addToChat(turn.question, turn.parent, () => clickIn(turn, "Ask again"));
  },
  async "edit a question"() {
    const [turn, question] = [choose.oneOf(chat.path), newQuestion()];
    await clickIn(turn, "Edit question");
    await addToChat(question, turn.parent, () => wall.submit("The question, edited", question));
  },
  async "click a guess"() {
    chat.add(await branchFrom(choose.oneOf(chat.path)));
  },
  async "turn to another version"() {
    const retried = chat.path.filter((turn) => chat.versionsOf(turn).length > 1);
    if (retried.length === 0) return STEPS.retry();
    const turn = choose.oneOf(retried);
    const versions = chat.versionsOf(turn);
    const earlier = versions[versions.indexOf(turn) - 1];
    await clickIn(turn, earlier ? "Earlier answer" : "Later answer");
    chat.turnTo(earlier ?? versions[1]);
  },
  async "change the set-up"() {
    chat.temperature = choose.oneOf([0.8, 0.9, 1.1, 1.25].filter((other) => other !== chat.temperature));
    chat.system = `Be brief.\nThink of ${choose.oneOf(SUBJECTS)}.`;
    await wall.setDial("Temperature", chat.temperature);
    await wall.page.getByLabel("System prompt").fill(chat.system);
  },
  async "side by side, with a guess"() {
    await branchFrom(choose.oneOf(await sideBySide()));
    await wall.button("Wall").click();
  },
  async "side by side, and keep one"() {
    const kept = choose.oneOf(await sideBySide());
    const column = wall.page.locator(".column", { has: wall.page.locator(`[data-answer="${kept.id}"]`) });
    await column.getByRole("button", { name: "Keep in the chat" }).click();
    chat.add(kept);
  },
  async "score an answer"() {
    await wall.openTab("Whole answer");
    await wall.submit("Type any answer", "Nothing.");
    await wall.button("Put it in the chat").waitFor();
  },
  async "compare models"() {
    await wall.page.locator(".model-name").click();
    await wall.page.getByLabel(`Compare ${GPT2}`).check();
    await wall.submit("One question for all", newQuestion());
    await wall.button("Stop comparing").waitFor();
    await wall.button("Compare").waitFor({ timeout: 500_000 });
    await wall.button("Wall").click();
  },
  reload: () => wall.page.reload(),
  "reload the phone": () => phone.page.reload(),
  async "go on in a new tab"() {
    await tabs[1]?.page.close();
    expect(tabs[1]?.errors ?? []).toEqual([]);
    tabs = [new WallPage(await live.open()), wall];
    wall = tabs[0];
  },
  async "go on in the other tab"() {
    if (tabs.length === 1) return STEPS["go on in a new tab"]();
    wall = tabs.reverse()[0];
  },
  async "leave and come back"() {
    await wall.button("New conversation").click();
    await wall.page.locator(".first-screen").waitFor();
    await wall.setUp({ reset: true });
    await reopen();
  },
  async restart() {
    await live.restart();
    await comeBack();
  },
  async "ask, and kill the program"() {
    await STEPS.ask();
    await crash();
  },
  async "change the set-up, and kill the program"() {
    await STEPS["change the set-up"]();
    // A set-up is saved a moment after it changes, with no further request.
    await expect.poll(storedSetup).toMatchObject({ system: chat.system, dials: { temperature: chat.temperature } });
    await crash();
  },
};
// Every step comes once, so that any seed tries them all, and these come again.
const MORE_OFTEN = ["ask", "ask", "ask", "retry", "turn to another version", "turn to another version"];

async function exchangesOn({ page }: WallPage, selector: string): Promise<Said[]> {
  const drawn = await page
    .locator(selector)
    .evaluateAll((all) => all.map((one) => ["h2", ".answer-text"].map((part) => one.querySelector(part)?.textContent)));
  return drawn.map(([question, text]) => [question?.trim() ?? "", bare(text ?? "")]);
}

async function expectOneChat(after: string): Promise<void> {
  const agrees = (what: string, read: () => Promise<unknown>) => expect.poll(read, { message: `${what} ${after}` });
  const onScreen = said(chat.path).map(([question, text]) => [question, bare(text)]);
  for (const tab of tabs) {
    await agrees("A tab", () => exchangesOn(tab, ".exchange")).toEqual(onScreen);
    await agrees("The dial", () => tab.page.getByLabel("Temperature, typed").inputValue()).toBe(`${chat.temperature}`);
    await agrees("The system prompt", () => tab.page.getByLabel("System prompt").inputValue()).toBe(chat.system);
  }
  // A column can hold the same words as the chat, so the columns must go before the words are read.
  await agrees("The phone's columns", () => phone.page.locator(".watched-column").count()).toBe(0);
  await agrees("The phone", () => exchangesOn(phone, ".watched article")).toEqual(onScreen);
  const nextBook = async () => messagesIn((await wall.call("book", { question: "Next?", use_setup: true })).prompt);
  await agrees("The next book", nextBook).toEqual(expectedMessages(chat.last, "Next?"));
  const whole = said(chat.path);
  expect(await exportsOf(wall, conversation), `The exports ${after}`).toEqual({
    sillytavern: whole,
    html: whole,
    json: whole,
  });
}

test.for(SEEDS)("mixed use leaves one chat everywhere, with seed %i", { timeout: 900_000 }, async (seed) => {
  [choose, chat, asked] = [new Choices(seed), new ExpectedChat(), 0];
  wall = new WallPage(await live.open());
  tabs = [wall];
  await wall.page.locator(".model-name").waitFor({ timeout: 500_000 });
  await wall.reset();
  // Notes would put the model's own choice of words into the book, which could then not be foretold.
  const dials = { temperature: chat.temperature, top_k: 20, max_tokens: SHORT };
  await wall.setUp({ system: chat.system, dials, book: { take_notes: false } });
  phone = await joinRoom(live, wall);
  onTestFinished(async () => void (await Promise.all([...tabs, phone].map(({ page }) => page.close()))));

  await STEPS.ask();
  conversation = (await wall.call("conversations")).conversations[0].id;
  const done = ["ask"];
  for (const step of ["ask", ...choose.shuffled([...Object.keys(STEPS), ...MORE_OFTEN]), "ask"]) {
    done.push(step);
    await STEPS[step]().catch((cause: unknown) => {
      throw new Error(`The last of these steps failed: ${done.join("; ")}`, { cause });
    });
    await expectOneChat(`after: ${done.join("; ")}`);
  }
  expect([...tabs, phone].flatMap(({ errors }) => errors)).toEqual([]);
});
