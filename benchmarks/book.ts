// A very long chat, and a chat whose window is full. Its arguments go to `seeit serve`.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { startWall } from "../tests/web/live_wall.ts";
import type { Count } from "../web/api/book.ts";
import type { EndedAnswer } from "../web/api/types.ts";
import { Client, report, timed } from "./client.ts";

const MESSAGES = 10_000;
const RUNS = 5;
const FOLLOW_UPS = 20;
const TYPING_MS = 1500; // Nobody reads an answer and types a question faster.
const TOPICS = "tides bees glass maps rain clocks bread owls salt bridges".split(" ");
const ASKS = ["Tell me one fact about", "What is surprising about", "Why do people study", "Write a line about"];

const home = mkdtempSync(join(tmpdir(), "seeit-bench-"));
const start = (): ReturnType<typeof startWall> => startWall(process.argv.slice(2), { SEEIT_HOME: home });
const question = (turn: number): string =>
  `${ASKS[Math.floor(turn / TOPICS.length) % ASKS.length]} ${TOPICS[turn % TOPICS.length]}.`;

/** Copies of one real answer with its tokens, each numbered so that no two messages are the same. */
async function storeLongChat(client: Client): Promise<number> {
  await client.finished(await client.ask({ question: "Why is the sky blue?", dials: { max_tokens: 40 } }));
  const file = await client.json<{ answers: [{ ending: { text: string } }] }>("export");
  const [real] = file.answers;
  const answers = Array.from({ length: MESSAGES / 2 }, (_, turn) => ({
    ...real,
    id: turn + 1,
    parent: turn || null,
    question: `${question(turn)} This is question ${turn}, and I would like a short answer to it.`,
    ending: { ...real.ending, text: `${turn}: ${real.ending.text}` },
  }));
  const notes = answers.map(({ id }) => ({ id, source: id, text: `Fact number ${id} is true.`, basis: "answer" }));
  return (await client.json<{ id: number }>("conversations/import", { ...file, title: "Long", answers, notes })).id;
}

async function longChat(): Promise<void> {
  let wall = await start();
  const id = await storeLongChat(new Client(wall.link));
  const times: Record<string, number[]> = {};
  const note = (name: string, time: number): number => (times[name] ??= []).push(time);
  for (let run = 0; run < 2 * RUNS; run++) {
    await wall.close();
    wall = await start(); // Nothing is counted or cached yet.
    const client = new Client(wall.link);
    const count = (text: string): Promise<Count> => client.json("book", { question: text, parent: MESSAGES / 2 });
    if (run % 2 === 0) {
      note(
        "Open 10,000 messages and assemble their book",
        await timed(() => client.call(`conversations/${id}/open`, {}).then(() => count(""))),
      );
      note("Count it again, as at a keystroke", await timed(() => count("a")));
      note(
        "Search them for a word that is not there",
        await timed(() => client.call("conversations/search", { search: "zebra" })),
      );
      continue;
    }
    const page = await wall.open();
    const button = page.getByRole("button", { name: "go back to" });
    await button.waitFor();
    await sleep(500);
    // Looked for at every frame, since a locator's own waiting backs off to half a second.
    const isShown = (): boolean => document.querySelector('.chat[aria-busy="false"] .exchange') !== null;
    note(
      "The same in the page: from the click to the chat and its count",
      await timed(() => button.click().then(() => page.waitForFunction(isShown))),
    );
  }
  await wall.close();
  for (const [name, values] of Object.entries(times)) report(name, values);
}

async function fullWindow(client: Client, name: string, take_notes: boolean, waits: boolean): Promise<void> {
  await client.call("clear", {});
  const answers: EndedAnswer[] = [];
  for (let turn = 0; answers.filter(({ dropped }) => dropped.messages > 0).length < FOLLOW_UPS; turn++) {
    const id = await client.ask({
      question: `I own ${turn + 2} books on ${TOPICS[turn % TOPICS.length]}. ${question(turn)}`, // A fact to note.
      parent: answers.at(-1)?.id,
      system: `You are a helpful assistant. Keep it short. This is the run “${name}”.`,
      book: { context: 1024, take_notes },
      dials: { max_tokens: 40 },
    });
    answers.push(await client.finished(id));
    if (waits) await client.until((event) => event.type === "noted" && event.source === id);
    if ((answers.at(-1)?.dropped.messages ?? 0) > 0) await sleep(TYPING_MS);
  }
  const full = answers.slice(-FOLLOW_UPS);
  const reused = full.filter(({ timing, prompt_tokens }) => Number(timing.cached_tokens) > prompt_tokens / 2).length;
  console.log(`${name}: ${reused} of ${FOLLOW_UPS} follow-ups found over half their book in the cache`);
  report(
    "  Share of the book from the cache, %",
    full.map(({ timing, prompt_tokens }) => (100 * Number(timing.cached_tokens)) / prompt_tokens),
  );
  report(
    "  First token",
    full.map(({ timing }) => timing.first_token_ms ?? NaN),
  );
}

/** The same short book each time, so that only the trip under way differs. */
async function askingDuringNotes(client: Client): Promise<void> {
  const times = { "First token of a question, with the model idle": [], "The same, asked while it takes notes": [] };
  for (let run = 0; run < 30; run++) {
    await client.call("clear", {});
    const take_notes = run % 2 === 1;
    await client.finished(
      await client.ask({ question: `${run}. ${question(run)}`, book: { take_notes }, dials: { max_tokens: 20 } }),
    );
    const { timing } = await client.finished(
      await client.ask({ question: `${run}? ${question(run + 1)}`, dials: { max_tokens: 1 } }),
    );
    (Object.values(times)[run % 2] as number[]).push(timing.first_token_ms ?? NaN);
  }
  for (const [name, values] of Object.entries(times)) report(name, values);
}

try {
  console.log(`${"Milliseconds".padEnd(66)}   median     95th`);
  await longChat();
  const wall = await start();
  try {
    const client = new Client(wall.link);
    await fullWindow(client, "Notes on", true, true);
    await fullWindow(client, "Notes off", false, false);
    await askingDuringNotes(client);
  } finally {
    await wall.close();
  }
} finally {
  rmSync(home, { recursive: true });
}
