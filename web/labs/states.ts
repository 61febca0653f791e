// What each lab's address holds, with the usual values.
import type { Dials } from "../api/types";
import { CAPITAL, NO_OWN_KEY } from "./pick/answerKey";
import { UNROLLED } from "./pick/useDraws";
import { labDials } from "./pick/wrongCity";
import { USUAL_SWAP } from "./read/swaps";

export const USUAL_TOKENS = {
  text: "Tokenizers unbelievably split 3.35 into pieces 🍕",
  vocabulary: "",
  word: "",
  merge: 0,
};

// The example of Sennrich, Haddow and Birch (2016).
const CLASSIC = "low ".repeat(5) + "lower ".repeat(2) + "newest ".repeat(6) + "widest widest widest";
export const USUAL_BPE = { text: CLASSIC, merges: 0, test: "newest lowest wider" };

export const USUAL_PICK = {
  text: CAPITAL,
  picked: [] as number[],
  model: "",
  temperature: 1,
  top_k: 0,
  top_p: 1,
  /** The seeds of the roll that picked the last token, and of the 200 samples. */
  roll: UNROLLED,
  rolls: UNROLLED,
  ...NO_OWN_KEY,
};

export const USUAL_ROUNDS = { text: "Once upon a time, in a small town by the sea, there", rounds: 1, ideal: false };

const GREEDY = { temperature: 0, top_k: 0, top_p: 1 };
const FOR_FACTS = { temperature: 0.3, top_k: 0, top_p: 0.9 };
const FOR_STORIES = { temperature: 1, top_k: 0, top_p: 0.95 };
export const USUAL_SETTINGS = {
  text: CAPITAL,
  story: false,
  temperature: 2,
  top_k: 0,
  top_p: 0.9,
  temperature_first: true,
  rolls: UNROLLED,
  ...NO_OWN_KEY,
};

export const USUAL_INSIDE = { text: "The capital of Italy is Rome. The capital of France is", part: "inside" };

export const USUAL_READING = {
  text: "It was raining hard when I left the house, so I took my trombone.",
  swap: false,
  ...USUAL_SWAP,
};

export const typicalFor = ({ story }: typeof USUAL_SETTINGS): typeof GREEDY => (story ? FOR_STORIES : FOR_FACTS);

/** The dials of lab 5's three columns. */
export const settingsIn = (state: typeof USUAL_SETTINGS, temperatureFirst: boolean): Dials[] =>
  [GREEDY, typicalFor(state), state].map((dials) => labDials(dials, temperatureFirst));
