// The choices that a person makes inside a view. They are part of the address, and a usual value is left out of it.
import * as v from "valibot";

import type { ModelEdits } from "../api/inside";
import { type Address, DIALS } from "./address";

export type Plain = string | number | boolean | number[];

/**
 * A choice is forgotten when the view, the panel's tab, the pinned answer or the pinned token changes. One that lasts
 * for the "pin" is about a token too, but follows it from tab to tab.
 */
export type Lifetime = "view" | "tab" | "answer" | "token" | "pin";

export interface Detail<Value> {
  lasts: Lifetime;
  usual: Value;
  /** A value of the wrong kind, as in a link that was cut or edited, gives way to the usual one. */
  read: (text: string) => Value;
  write: (value: Value) => string;
}

export function plain<Value extends Plain>(lasts: Lifetime, usual: Value): Detail<Value> {
  function read(text: string): Plain {
    if (typeof usual === "string") return text;
    if (typeof usual === "boolean") return text === "true";
    const numbers = text.split(",").filter(Boolean).map(Number);
    if (!numbers.every(Number.isFinite)) return usual;
    return typeof usual === "number" ? (numbers[0] ?? usual) : numbers;
  }
  return { lasts, usual, read: read as Detail<Value>["read"], write: String };
}

function json<Value>(lasts: Lifetime, usual: Value, shape: v.GenericSchema<unknown, Value>): Detail<Value> {
  const schema = v.fallback(v.pipe(v.string(), v.parseJson(), shape), () => usual);
  return { lasts, usual, read: (text) => v.parse(schema, text), write: (value) => JSON.stringify(value) };
}

const text = (lasts: Lifetime, usual = ""): Detail<string> => plain(lasts, usual);
const number = (lasts: Lifetime, usual: number): Detail<number> => plain(lasts, usual);
const flag = (lasts: Lifetime, usual = false): Detail<boolean> => plain(lasts, usual);
const numbers = (lasts: Lifetime): Detail<number[]> => plain<number[]>(lasts, []);
const TEXTS = v.array(v.string());

const COLUMN = v.object({
  dials: DIALS,
  /** The model that the dials were set for, since a token's id means something else to another. */
  model: v.string(),
  /** Unset, the column has the set-up's system prompt, and the model in use. */
  system: v.optional(v.string()),
  source: v.optional(v.string()),
  /** The column's place in the experiment, once it has been asked. */
  asked: v.optional(v.number()),
  /** The system prompt or the model has been changed since then. */
  reworded: v.optional(v.boolean()),
  /** Until the user changes them, the dials follow the column's answer. */
  edited: v.optional(v.boolean()),
  /** The column's answer has gone into the chat. */
  kept: v.optional(v.boolean()),
});

export type ColumnSetting = v.InferOutput<typeof COLUMN>;

export const DETAILS = {
  // The funnel, Explore, Sample and Whole answer.
  stage: text("tab"),
  find: text("tab"),
  xtc_cuts: flag("tab", true),
  rounds: number("token", 4),
  /** The tokens in each sample, and the first seed. */
  samples: numbers("token"),
  ends: json<boolean | null>("answer", null, v.boolean()),
  as_written: flag("answer"),
  // Why and Diff.
  reach: text("tab", "word"),
  piece: text("token"),
  words_of: json<string[]>("token", [], TEXTS),
  edits: json<Record<string, string>>("token", {}, v.record(v.string(), v.string())),
  change: text("answer"),
  other_model: text("answer"),
  other_prompt: json<{ question: string; system: string | null } | null>(
    "answer",
    null,
    v.object({ question: v.string(), system: v.nullable(v.string()) }),
  ),
  diff_at: number("answer", -1),
  /** A typed text, or the id of a guess. */
  rival: json<string | number | null>("pin", null, v.union([v.string(), v.number()])),
  // Which parts, Patch, and the edits that are being tried.
  paint: text("tab"),
  model_part: text("token"),
  patch_from: json<{ question: string; start: string } | null>(
    "token",
    null,
    v.object({ question: v.string(), start: v.string() }),
  ),
  heads_at: number("token", -1),
  trying: json<ModelEdits | null>(
    "view",
    null,
    v.object({
      off: v.optional(TEXTS, []),
      steer: v.optional(v.array(v.object({ vector: v.string(), strength: v.number() })), []),
    }),
  ),
  // Inside. Layers and heads count from 0, and -1 stands for all of them, or for the last layer.
  heads: plain<number[]>("view", [-1, -1]),
  after_layer: number("tab", -1),
  follow: text("tab"),
  lens_rows: number("tab", 16),
  curves: text("view", "rank"),
  words: text("view", "cat dog horse Paris London Rome Monday Friday Sunday red green blue"),
  tensor: text("tab"),
  /** An expert's layer and number, and a token's place among those shown. */
  expert: numbers("answer"),
  routed_at: number("token", -1),
  subjects: json<string[]>("view", [], TEXTS),
  // The views.
  /** The model that a link was made with. */
  with_model: text("view"),
  lessons: text("view"),
  more_dials: flag("view"),
  book_as: text("view", "parts"),
  by_surprise: flag("view"),
  read_at: number("view", -1),
  ticked: numbers("view"),
  earlier: number("view", 0),
  /** Side by side's columns, and the experiment that they were changed from. */
  columns: json<{ basis?: string | undefined; settings: ColumnSetting[] } | null>(
    "view",
    null,
    v.object({ basis: v.optional(v.string()), settings: v.pipe(v.array(COLUMN), v.maxLength(3)) }),
  ),
  question: text("view"),
  models: json<string[] | null>("view", null, TEXTS),
  search: text("view"),
  /** The titles of the settings that a chat is diagnosed under. */
  diagnosed: json<string[] | null>("view", null, TEXTS),
};

export type DetailName = keyof typeof DETAILS;
export type ValueOf<Name extends DetailName> = (typeof DETAILS)[Name]["usual"];

/** A lab names its own details, which last as long as the lab is open. */
export const lifetimeOf = (name: string): Lifetime =>
  Object.hasOwn(DETAILS, name) ? DETAILS[name as DetailName].lasts : "view";

export function withValue<Value>(
  details: Address["details"],
  name: string,
  detail: Detail<Value>,
  value: Value,
): Address["details"] {
  const others = Object.entries(details).filter(([other]) => other !== name);
  const written = detail.write(value);
  return Object.fromEntries(written === detail.write(detail.usual) ? others : [...others, [name, written]]);
}
