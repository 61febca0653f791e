import type { Dials } from "../../api/types";

export interface Symptom {
  name: string;
  cause: string;
  remedy: string;
  /** The dials to change, from those that are set. */
  change: (dials: Dials) => Dials;
}

const atLeast = (dial: Dials[string] | undefined, least: number): number => Math.max(Number(dial), least);

export const SYMPTOMS: Symptom[] = [
  {
    name: "Clichés",
    cause: "A cliché is the model's favourite, and the favourite usually wins.",
    remedy: "XTC now and then removes the top choices, and min-p keeps what is left sensible.",
    change: (dials) => ({
      temperature: atLeast(dials.temperature, 0.9),
      min_p: atLeast(dials.min_p, 0.03),
      xtc_probability: atLeast(dials.xtc_probability, 0.5),
      xtc_threshold: 0.1,
    }),
  },
  {
    name: "Stray foreign letters",
    cause: "They come from the far tail: each is unlikely, but there are thousands.",
    remedy: "Min-p cuts the tail, before the temperature can lift it.",
    change: (dials) => ({
      min_p: atLeast(dials.min_p, 0.08),
      temperature: Math.min(Number(dials.temperature), 1),
      order: "wall",
      samplers: [],
    }),
  },
  {
    name: "Parroted examples",
    cause: "Text that is in the book is the easiest to go on from.",
    remedy: "DRY charges for copying a phrase from anywhere in the book. Fewer or more varied examples help too.",
    change: (dials) => ({ dry_multiplier: atLeast(dials.dry_multiplier, 0.8), dry_penalty_last_n: -1 }),
  },
  {
    name: "A character who never changes",
    cause: "The permanent card is in every book, and what has happened since drops out.",
    remedy:
      "A presence penalty and more temperature bring new subjects. For a lasting change, put it in the book's designated memories.",
    change: (dials) => ({
      temperature: Math.max(1.1, Number(dials.temperature) + 0.1),
      min_p: atLeast(dials.min_p, 0.05),
      presence_penalty: atLeast(dials.presence_penalty, 0.5),
      repeat_last_n: 1024,
    }),
  },
  {
    name: "Repeated words",
    cause: "Each use of a word makes the next use likelier.",
    remedy: "A small repeat penalty, with DRY for whole phrases. A large penalty taxes names and “the”.",
    change: (dials) => ({
      repeat_penalty: atLeast(dials.repeat_penalty, 1.1),
      repeat_last_n: 256,
      dry_multiplier: atLeast(dials.dry_multiplier, 0.8),
    }),
  },
];
