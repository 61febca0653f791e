// The browser's own Unicode tables and regular expressions, for src/browser/stand_ins/text.cpp.
import { toRegExp } from "oniguruma-to-es";

import { bytePlaces, textOf } from "./bytes";
import type { Services } from "./core";

const patterns = new Map<string, RegExp>();

/** Tokenizers' patterns are Oniguruma's. Ours are PCRE's, which differs in what "m" means and in naming scripts. */
export function translated(pattern: string): RegExp {
  const known = patterns.get(pattern);
  if (known) return known;
  const byLine = pattern.startsWith("(?m)");
  const source = pattern.slice(byLine ? 4 : 0).replaceAll(/(?<=\\p\{)scx?=/g, "");
  const made = toRegExp(source, { global: true, rules: { singleline: !byLine } });
  patterns.set(pattern, made);
  return made;
}

function matchesIn(text: string, pattern: RegExp): number[] {
  const places = [];
  pattern.lastIndex = 0;
  for (let match; (match = pattern.exec(text));) {
    if (match[0]) places.push(match.index, match.index + match[0].length);
    else pattern.lastIndex += (text.codePointAt(match.index) ?? 0) > 0xffff ? 2 : 1;
  }
  return places;
}

function segmentsIn(text: string, granularity: "word" | "sentence"): number[] {
  const segments = [...new Intl.Segmenter("en", { granularity }).segment(text)];
  return segments.flatMap(({ index, segment }) => [index, index + segment.length]);
}

export const textServices: Services = {
  matches(pattern, bytes) {
    const text = textOf(bytes);
    return [bytePlaces(text, matchesIn(text, translated(textOf(pattern))))];
  },
  // A lorebook's pattern is only compiled here. It runs in the sandbox.
  check_pattern: (source, flags) => [new RegExp(textOf(source), textOf(flags)).source],
  segments(kind, bytes) {
    const text = textOf(bytes);
    return [bytePlaces(text, segmentsIn(text, textOf(kind) === "word" ? "word" : "sentence"))];
  },
  normalize: (form, text) => [textOf(text).normalize(textOf(form))],
  // Going through capitals makes "ß" equal to "ss", as folding does.
  fold_case: (text) => [textOf(text).toLowerCase().toUpperCase().toLowerCase().replaceAll("ς", "σ").normalize()],
};
