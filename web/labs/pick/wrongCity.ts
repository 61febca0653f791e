import { type AnswerKey, labApi } from "../../api/labs";
import type { Dials } from "../../api/types";

export const CAPITAL = "The capital of France is";

/** The right answer and the wrong ones, as the labs show them for editing. The list is a model's. */
export const CAPITAL_KEY = {
  right: "Paris",
  wrong:
    "Lyon, Marseille, Marseilles, Nice, Toulouse, Bordeaux, Strasbourg, Lille, Nantes, Montpellier, Rennes, Reims, Rouen, Tours, Toulon, Cannes, Calais, Versailles, Orleans, Orléans, Avignon, Dijon, Grenoble, Le Havre, Le Mans, Saint, St, Monaco, Geneva, Brussels, London, Rome, Madrid, Berlin, Vienna, Lisbon, Amsterdam, New York",
};

/** At temperature 2 with no cut, a real model gives mostly junk. */
export const WILD = { temperature: 2, top_k: 8, top_p: 1 };

// Which of these puts other cities among the best guesses depends on the model.
const LEAD_INS = [
  "Lyon is big. Nice is sunny. Marseille is old.",
  "The port of France is Marseille. The wine city of France is Bordeaux.",
  "The second city of France is Lyon. The main port of France is Marseille.",
  "Rome, Madrid, Berlin, London.",
];

export function keyFrom({ right, wrong }: typeof CAPITAL_KEY): AnswerKey {
  const list = (text: string): string[] => text.split(",").filter((word) => word.trim());
  return { right: list(right), wrong: list(wrong) };
}

/** Labs 3 and 5 put temperature first, as transformers does. */
export function labDials(dials: typeof WILD, temperatureFirst = true): Dials {
  return {
    temperature: dials.temperature,
    top_k: dials.top_k,
    top_p: dials.top_p,
    order: temperatureFirst ? "transformers" : "wall",
  };
}

/** Tries each lead-in on the loaded model, and gives the text with which both Paris and a wrong city come up most. */
export async function findLeadIn(): Promise<string> {
  let best = { text: CAPITAL, worth: -1 };
  for (const leadIn of LEAD_INS) {
    const text = `${leadIn} ${CAPITAL}`;
    const { groups } = await labApi.draw({ text, picked: [] }, labDials(WILD), keyFrom(CAPITAL_KEY));
    const odds = (verdict: string): number =>
      groups.reduce((sum, group) => sum + (group.verdict === verdict ? group.p : 0), 0);
    const worth = odds("right") * odds("wrong");
    if (worth > best.worth) best = { text, worth };
  }
  return best.text;
}
