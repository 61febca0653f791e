import { expect, test } from "vitest";

import type { Answer } from "../../web/state/feed.ts";
import { tokenToPointAt } from "../../web/lessons/steps.ts";

const answer = (question: string, ...pieces: string[]): Answer =>
  ({ question, tokens: pieces.map((adds) => ({ adds, id: adds })) }) as unknown as Answer;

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
