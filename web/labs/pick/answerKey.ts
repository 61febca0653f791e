// What labs 3 and 5 judge their rolls against. A key belongs to one text, and never outlives it.
import type { AnswerKey } from "../../api/labs";

export const CAPITAL = "The capital of France is";

/** Texts that lead up to the same question. Which of them puts other cities among the best guesses depends on the model. */
export const LED_IN = [
  "Lyon is big. Nice is sunny. Marseille is old.",
  "The port of France is Marseille. The wine city of France is Bordeaux.",
  "The second city of France is Lyon. The main port of France is Marseille.",
  "Rome, Madrid, Berlin, London.",
].map((leadIn) => `${leadIn} ${CAPITAL}`);

/** The right and the wrong answers as they are typed, with commas between. */
export interface TypedKey {
  right: string;
  wrong: string;
}

/** A model wrote this list of cities. */
export const CAPITAL_KEY: TypedKey = {
  right: "Paris",
  wrong:
    "Lyon, Marseille, Marseilles, Nice, Toulouse, Bordeaux, Strasbourg, Lille, Nantes, Montpellier, Rennes, Reims, Rouen, Tours, Toulon, Cannes, Calais, Versailles, Orleans, Orléans, Avignon, Dijon, Grenoble, Le Havre, Le Mans, Saint, St, Monaco, Geneva, Brussels, London, Rome, Madrid, Berlin, Vienna, Lisbon, Amsterdam, New York",
};

// An emptied field means "judge nothing", so one that was never typed in needs a value of its own.
const NOT_GIVEN = "\0";
export const NO_OWN_KEY = { right: NOT_GIVEN, wrong: NOT_GIVEN };

/** What the user gave for this text, or else its known key, or else none. */
export function keyFor({ text, right, wrong }: TypedKey & { text: string }): TypedKey {
  const known = [CAPITAL, ...LED_IN].includes(text.trim()) ? CAPITAL_KEY : { right: "", wrong: "" };
  return { right: right === NOT_GIVEN ? known.right : right, wrong: wrong === NOT_GIVEN ? known.wrong : wrong };
}

export function toLists({ right, wrong }: TypedKey): AnswerKey {
  const list = (text: string): string[] => text.split(/[,，、]/).filter((word) => word.trim());
  return { right: list(right), wrong: list(wrong) };
}
