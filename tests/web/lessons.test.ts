// Plays each lesson that comes with the program. Nothing here may lean on one model: LESSON_MODEL names another, and
// then each step's words are printed beside its answers, to be read.
import { expect, test } from "vitest";

import { type LessonPage, lessonsForEachTest, type SeenStep } from "./lesson_page.ts";
import { SMOL } from "./live_wall.ts";

const { LESSON_MODEL } = process.env;
const PATIENCE = { timeout: 400_000 };

let wall: LessonPage;
lessonsForEachTest(LESSON_MODEL ?? SMOL, (opened) => (wall = opened));

function transcript(title: string, steps: SeenStep[]): string {
  const lines = steps.flatMap(({ say, answers, token, happened }, at) => [
    `${at + 1}. ${say}`,
    ...answers.map((answer) => `   > ${JSON.stringify(answer)}`),
    ...(token ? [`   The panel is on ${JSON.stringify(token)}. ${happened}`] : []),
  ]);
  return [title, ...lines].join("\n");
}

/** `columns` is the number of answers that each step must show. */
async function play(title: string, columns: number[]): Promise<SeenStep[]> {
  // Large type on a small screen leaves the least room.
  await wall.press("Present");
  const steps = await wall.play(title);
  if (LESSON_MODEL) console.log(transcript(title, steps));
  expect(steps.map(({ answers }) => answers.length)).toEqual(columns);
  return steps;
}

const surprises = (steps: SeenStep[]): SeenStep[] => steps.filter(({ happened }) => /^Not as planned/.test(happened));

test("lesson 1 gives the model's own two numbers", PATIENCE, async () => {
  const { weights, vocabulary } = (await wall.call("model")).model;
  const [first, second, , ...pointing] = await play("The two big numbers", [0, 0, 1, 1, 1]);
  expect(pointing.map(({ token }) => token?.trim())).toEqual(["Paris", "."]);
  const [, figure, unit] = /list of ([\d.]+) (million|billion) numbers/.exec(first.say) ?? [];
  expect((Number(figure) * (unit === "million" ? 1e6 : 1e9)) / weights).toBeCloseTo(1, 1);
  expect(second.say).toContain(`${vocabulary.toLocaleString("en")} tokens`);
});

test.for(["Greedy, twice", "Top-k 1"])("%s shows two answers that are the same", PATIENCE, async (title) => {
  const [first, second] = await play(title, [1, 2]);
  expect(second.answers).toEqual([...first.answers, ...first.answers]);
  expect(second.happened).toMatch(/^What happened. Both have the same \d+ tokens/);
});

test("lesson 3 shows two answers that part", PATIENCE, async () => {
  const [first, second] = await play("Temperature 1, twice", [1, 2, 2]);
  expect(second.answers[0]).toBe(first.answers[0]);
  expect(second.answers[1]).not.toBe(first.answers[0]);
  expect(second.happened).toMatch(/^What happened. The two answers part at token/);
});

test("lesson 5 shows both answers, and speaks as their odds fell", PATIENCE, async () => {
  const [first, { answers, happened }] = await play("Temperature 1.5, tamed by top-p", [1, 2]);
  expect(answers[0]).toBe(first.answers[0]);
  const [, now, before] = /average ([\d.]+)%, against <? ?([\d.]+)%/.exec(happened) ?? expect.fail(happened);
  // The dice decide this step, so it may go either way.
  if (now !== before) expect(happened.startsWith("What happened.")).toBe(Number(now) > Number(before));
});

test("lesson 6 makes a loop and breaks it", PATIENCE, async () => {
  const [first, second] = await play("Make a loop, and break it", [1, 2]);
  expect(first.happened).toMatch(/^What happened. It said the same thing/);
  expect(second.happened).toMatch(/^What happened. It wrote \d+ tokens, and the leash found no loop/);
});

test("the talk is given by Page Down alone", PATIENCE, async () => {
  const steps = await play("A ten-minute talk", [0, 1, 1, 1, 0, 0, 0, 0, 1, 1]);
  // Odds are introduced on a token that could well have been another.
  expect(steps[1].odds).toBeLessThan(80);
  expect(surprises(steps)).toEqual([]);
});
