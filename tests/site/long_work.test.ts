// The site has one thread, so long work must leave room for other requests, and for its own Stop.
import { afterAll, beforeAll, expect, test } from "vitest";

import type { LiveWall } from "../web/live_wall.ts";
import { WallPage } from "../web/wall_page.ts";
import { startSite } from "./live_site.ts";

// On the site, each of these would take minutes.
const STORY = Array.from({ length: 600 }, (_, room) => `Room ${room} is painted blue.`).join(" ");
const LONG: [string, string, object][] = [
  ["why", "why", { text: STORY, answer: "Blue" }],
  ["a diff of prompts", "diff", { text: STORY, other_text: `So. ${STORY}`, answer: "Blue" }],
  ["a diff of precisions", "diff", { text: STORY, other_precision: "int4", answer: "Blue" }],
  ["a training", "labs/train", { steps: 1000, step: 1400 }],
];
let live: LiveWall;
let wall: WallPage;

beforeAll(async () => {
  live = await startSite();
  wall = new WallPage(await live.open());
});
afterAll(() => live.close());

const jobs = async () => (await wall.call("jobs")).jobs;

test.each(LONG)("%s holds up neither an answer's Stop nor its own", async (_, route, body) => {
  const dials = { max_tokens: 2000, temperature: 1, banned_tokens: [0, 2] };
  const { id } = await wall.call("answers", { question: "Write a long story.", dials });
  const outcome = wall.call(route, body).catch((failure: Error) => failure.message);
  await expect.poll(jobs).toMatchObject([{ kind: `/api/${route}` }]);

  await wall.call(`answers/${id}/stop`, {});
  await expect.poll(async () => (await wall.call(`answers/${id}`)).stop).toBe("stopped");
  const [job] = await jobs();
  await wall.call(`jobs/${job.id}/stop`, {});
  expect(await outcome).toContain("This work was stopped.");
  expect(await jobs()).toEqual([]);
});

test("the model's routes refuse what the program's refuse", async () => {
  await expect(wall.call("model", { name: "a", colour: "red" })).rejects.toThrow("colour");
  await expect(wall.call("model", { name: "a", precision: "int3" })).rejects.toThrow("int3");
  await expect(wall.call("model", {})).rejects.toThrow("Give a");
  await expect(wall.call("model", { name: "a" })).rejects.toThrow("This site does not have a.");
});
