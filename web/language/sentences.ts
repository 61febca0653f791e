// Puts the server's and the lessons' English into the page's language. A refusal brings a code and its values. Other
// sentences are known by their fixed words, since stored answers and import reports hold them only as text.
import { i18n } from "@lingui/core";

import type { Catalog } from "./catalog";

const HOLE = /\{(\w+)\}/g;
const LONGEST = 4000;
const MOST_CLAUSES = 12;
const MULTIPLES: Record<string, number> = { thousand: 1e3, million: 1e6, billion: 1e9 };

/** "135 million". */
export const ROUGHLY = { notation: "compact", compactDisplay: "long", maximumSignificantDigits: 3 } as const;

interface Template {
  /** The English before, between and after the holes. */
  fixed: string[];
  holes: string[];
  translated: string;
}

let whole = new Map<string, string>();
let byCode = new Map<string, string>();
let templates: Template[] = [];
let prompts = new Map<string, string>();

export function learnSentences(catalog: Catalog | undefined): void {
  const sentences = catalog?.sentences ?? [];
  whole = new Map(sentences.map(([english, translated]) => [english, translated]));
  byCode = new Map(sentences.flatMap(([, translated, ...codes]) => codes.map((code) => [code, translated])));
  prompts = new Map(Object.entries(catalog?.prompts ?? {}));
  templates = sentences
    .map(([english, translated]) => {
      const pieces = english.split(HOLE);
      return { fixed: pieces.filter((_, at) => at % 2 === 0), holes: pieces.filter((_, at) => at % 2), translated };
    })
    .filter(({ holes }) => holes.length > 0)
    .sort((one, other) => other.fixed.join("").length - one.fixed.join("").length);
}

/** A value may be a cause within a cause, or a figure such as "1.5 GB" or "135 million". */
function valueInWords(value: string): string {
  const [, digits = "", decimals = "", unit] = /^(-?\d[\d,]*)(\.\d+)?(?: (\w+))?$/.exec(value) ?? [];
  const figure = Number(digits.replaceAll(",", "") + decimals);
  const multiple = MULTIPLES[unit ?? ""];
  if (digits && multiple) return i18n.number(figure * multiple, ROUGHLY);
  if (!decimals && !digits.includes(",")) return inWords(value);
  return i18n.number(figure, { maximumFractionDigits: 9 }) + (unit ? ` ${unit}` : "");
}

const filled = (translated: string, values: Record<string, string | undefined>): string =>
  translated.replace(HOLE, (hole, name: string) => valueInWords(values[name] ?? hole));

function valuesIn(text: string, { fixed, holes }: Template): Record<string, string> | undefined {
  const [start = "", end = ""] = [fixed[0], fixed.at(-1)];
  if (!text.startsWith(start) || !text.endsWith(end)) return undefined;
  const values: Record<string, string> = {};
  let from = start.length;
  for (const [at, hole] of holes.entries()) {
    const next = fixed[at + 1] ?? "";
    const to = at + 1 === holes.length ? text.length - end.length : text.indexOf(next, from);
    if (to < from) return undefined;
    values[hole] = text.slice(from, to);
    from = to + next.length;
  }
  return values;
}

function recognised(text: string, among = templates): string | undefined {
  if (whole.has(text)) return whole.get(text);
  for (const template of among) {
    const values = valuesIn(text, template);
    if (values) return filled(template.translated, values);
  }
  return undefined;
}

/** The longest run of clauses from the first that is known, and then the rest. */
function clausesInWords(clauses: string[]): string {
  for (let count = clauses.length; count > 0; --count) {
    const words = recognised(clauses.slice(0, count).join(" ")) ?? (count === 1 ? clauses[0] : undefined);
    if (words === undefined) continue;
    if (count === clauses.length) return words;
    return words + (/[。：？]$/.test(words) ? "" : " ") + clausesInWords(clauses.slice(count));
  }
  return "";
}

/** What is not known, such as a file's name or another server's own words, stays as it is. */
export function inWords(english: string): string {
  if (whole.size === 0 || english.length > LONGEST) return english;
  const clauses = english.replace(/([.:?]) /g, "$1\0").split("\0");
  return clauses.length > MOST_CLAUSES ? (recognised(english) ?? english) : clausesInWords(clauses);
}

/** For a title or a text that may be the user's own: only one that is known word for word is translated. */
export const asWritten = (english: string): string => whole.get(english) ?? english;

/** The same for a lesson's words whose holes, which have names, are filled in already. */
export const asSaid = (english: string): string =>
  recognised(
    english,
    templates.filter(({ holes }) => holes[0] !== "0"),
  ) ?? english;

export function refusalInWords({
  error,
  code = "",
  values = [],
}: {
  error: string;
  code?: string;
  values?: string[];
}): string {
  const translated = byCode.get(code);
  return translated === undefined ? inWords(error) : filled(translated, Object.fromEntries(values.entries()));
}

/** What a lesson's English prompt means, if the page is in another language. */
export const meaningOf = (prompt: string): string | undefined => prompts.get(prompt);
