import { t } from "@lingui/core/macro";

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
    name: t`Clichés`,
    cause: t`A cliché is the model's favourite, and the favourite usually wins.`,
    remedy: t`XTC now and then removes the top choices, and min-p keeps what is left sensible.`,
    change: (dials) => ({
      temperature: atLeast(dials.temperature, 0.9),
      min_p: atLeast(dials.min_p, 0.03),
      xtc_probability: atLeast(dials.xtc_probability, 0.5),
      xtc_threshold: 0.1,
    }),
  },
  {
    name: t`Stray foreign letters`,
    cause: t`They come from the far tail: each is unlikely, but there are thousands.`,
    remedy: t`Min-p cuts the tail, before the temperature can lift it.`,
    change: (dials) => ({
      min_p: atLeast(dials.min_p, 0.08),
      temperature: Math.min(Number(dials.temperature), 1),
      order: "wall",
      samplers: [],
    }),
  },
  {
    name: t`Parroted examples`,
    cause: t`Text that is in the book is the easiest to go on from.`,
    remedy: t`DRY charges for copying a phrase from anywhere in the book. Fewer or more varied examples help too.`,
    change: (dials) => ({ dry_multiplier: atLeast(dials.dry_multiplier, 0.8), dry_penalty_last_n: -1 }),
  },
  {
    name: t`A character who never changes`,
    cause: t`The permanent card is in every book, and what has happened since drops out.`,
    remedy: t`A presence penalty and more temperature bring new subjects. For a lasting change, put it in the book's designated memories.`,
    change: (dials) => ({
      temperature: Math.max(1.1, Number(dials.temperature) + 0.1),
      min_p: atLeast(dials.min_p, 0.05),
      presence_penalty: atLeast(dials.presence_penalty, 0.5),
      repeat_last_n: 1024,
    }),
  },
  {
    name: t`Repeated words`,
    cause: t`Each use of a word makes the next use likelier.`,
    remedy: t`A small repeat penalty, with DRY for whole phrases. A large penalty taxes names and “the”.`,
    change: (dials) => ({
      repeat_penalty: atLeast(dials.repeat_penalty, 1.1),
      repeat_last_n: 256,
      dry_multiplier: atLeast(dials.dry_multiplier, 0.8),
    }),
  },
];
