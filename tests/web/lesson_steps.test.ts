import { expect, test } from "vitest";

import { report } from "../../web/lessons/report.ts";
import { tokenToPointAt } from "../../web/lessons/steps.ts";
import type { Answer } from "../../web/state/feed.ts";

const answer = (question: string, ...pieces: string[]): Answer =>
  ({
    question,
    tokens: pieces.map((adds) => ({ adds, id: adds })),
    length: pieces.length,
    model: { identity: "one" },
    ending: { stop: "length" },
  }) as unknown as Answer;

test("a step points at its word however a model cuts it up, and not at another word that starts alike", () => {
  const step = { say: "", point: "Paris" };
  expect(tokenToPointAt(step, answer("?", "P", "robably", " Par", "is"), undefined)).toBe(2);
  expect(tokenToPointAt(step, answer("?", "It", " is", " **Paris"), undefined)).toBe(2);
  expect(tokenToPointAt(step, answer("?", "Par", "don"), undefined)).toBeUndefined();
});

test("with no word, it points where two answers to one question part", () => {
  const [step, first] = [{ say: "" }, answer("?", "A", " red", " dragon")];
  expect(tokenToPointAt(step, answer("?", "A", " green"), first)).toBe(1);
  expect(tokenToPointAt(step, first, first)).toBeUndefined();
  expect(tokenToPointAt(step, answer("Another?", "A", " green"), first)).toBeUndefined();
});

test("two answers are blamed on the scores only if nothing else explains their difference", () => {
  const step = { say: "", expect: { that: "same" as const, then: "No dice.", else: "The scores moved." } };
  const before = answer("?", "A", " red");
  const told = (now: Answer, ownDials = false) => report(step, { answer: now, before }, ownDials)?.text;
  const parted = answer("?", "A", " green");
  expect(told(parted)).toBe("The two answers part at token 2. The scores moved.");
  expect(told(parted, true)).toBe("The two answers part at token 2. The dials were not the lesson's own.");
  expect(told({ ...parted, model: { ...parted.model, identity: "two" } })).toMatch(/^Another model wrote/);
  expect(told(answer("?", "A", " red", " dragon"))).toBe("Both begin with the same 2 tokens. No dice.");
});
