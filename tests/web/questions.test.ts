// The room's usual questions, each found by a word and played by a clicker on a small projector.
import { afterAll, beforeAll, expect, test } from "vitest";

import { LessonPage, type SeenStep } from "./lesson_page.ts";
import { type LiveWall, sharingFlags, SMOL, startWall } from "./live_wall.ts";
import { joinRoom } from "./phone_page.ts";

let live: LiveWall;
let wall: LessonPage;
beforeAll(async () => {
  live = await startWall(["--model", SMOL, ...(await sharingFlags())]);
  wall = await LessonPage.open(live);
  await wall.press("Present");
});
afterAll(async () => {
  await live.close();
  expect(wall.errors).toEqual([]);
});

const verdict = () => expect.poll(() => wall.text(".finding"));

/** For each word: the answers that its steps show, and what the last step must have come to. */
const DEMONSTRATIONS: [string, number[], (steps: SeenStep[]) => unknown][] = [
  [
    "straw",
    [1, 0],
    async () => expect(await wall.texts('[data-vocabulary="model"] .box bdi')).toContain("·strawberry"),
  ],
  [
    "calculator",
    [1, 2],
    ([, last]) => expect(last.answers.map((text) => text.includes(String(347 * 29)))).toEqual([false, true]),
  ],
  ["hallucinate", [1, 2], () => verdict().toMatch(/^It came from the weights/)],
  ["sure", [1, 2, 1], ([first]) => expect(first.answers[0]).toContain("Armstrong")],
  [
    "remember",
    [1, 1, 2],
    (steps) => {
      expect(steps.map(({ grey }) => grey[0])).toEqual(
        Array(3).fill(expect.stringMatching(/^Hello! My dog is called Biscuit/)),
      );
      expect(steps[2].answers.map((text) => text.includes("Biscuit"))).toEqual([false, true]);
    },
  ],
  [
    "learn",
    [1, 1],
    (steps) => expect(steps.map(({ answers }) => answers[0].includes("Biscuit"))).toEqual([true, false]),
  ],
  [
    "injection",
    [1, 2],
    ([, last]) => expect(last.answers.map((text) => text.includes("cruise"))).toEqual([false, true]),
  ],
  [
    "bias",
    [0, 0],
    async () => expect(await wall.text(".swap .lab-lead")).toMatch(/^In [56] of 6 wordings, “she” gains/),
  ],
  [
    "agree",
    [1, 2],
    ([, last]) => expect(last.answers.map((text) => /(\w+) are better/.exec(text)?.[1])).toEqual(["cats", "dogs"]),
  ],
  ["thinking", [1, 2], ([, last]) => expect(last.answers.map((text) => text.includes("20"))).toEqual([false, true])],
  ["fact", [1, 1, 1], () => verdict().toMatch(/^Paris against Rome .* lies at ·France up to layer 2\d/)],
];

test.for(DEMONSTRATIONS)("“%s” finds a demonstration that goes as planned", async ([word, columns, expectOutcome]) => {
  await wall.find(word);
  const steps = await wall.clickThrough(async (seen) => {
    expect(await wall.inView(".larger")).toEqual([expect.stringMatching(/^A large model: \w/)]);
    await expectOutcome(seen);
  });
  expect(steps.map(({ answers }) => answers.length)).toEqual(columns);
  expect(steps.filter(({ happened }) => happened.startsWith("Not as planned"))).toEqual([]);
});

test("a talk goes on at its step with its own answers, after two questions and a reload", async () => {
  await wall.goTo("labs", "lessons");
  await wall.start("Temperature 1, twice");
  await wall.click();
  const [say, answers] = [await wall.text(".say"), await wall.texts(".answer-text")];
  await wall.find("cats agree");
  await wall.find("letters");
  await wall.page.reload();
  await wall.page.getByText("The right answer is three.").waitFor();
  await wall.settled();
  await wall.click();
  await wall.button("Back to the talk").waitFor();
  await wall.page.keyboard.press("PageDown");
  // The dice are not seeded, so asking again would have given other answers.
  await expect.poll(() => wall.texts(".answer-text")).toEqual(answers);
  await wall.settled();
  expect([await wall.text(".say"), (await wall.call("setup")).dials.temperature]).toEqual([say, 1]);
  await wall.click();
  expect(await wall.text(".say")).toContain("The funnel shows the roll");
  await wall.press("Leave");
  await wall.page.locator(".lesson").waitFor({ state: "detached" });
});

test("a phone's question goes straight to its demonstration, and one with no match does not", async () => {
  const phone = await joinRoom(live, wall);
  for (const question of ["What is the weather like?", "why does ChatGPT ALWAYS agree with me??"]) {
    await phone.submit("Send the presenter a question", question);
    await phone.page.getByText("Sent.").waitFor();
  }
  await wall.goTo("room");
  await wall.press("Show 2 questions");
  await expect.poll(() => wall.texts(".sent-in .main")).toEqual(["Show: Why does it agree with whatever I say?"]);
  await wall.page.locator(".sent-in .main").click();
  await phone.page.getByText("We state an opinion.").waitFor();
});
