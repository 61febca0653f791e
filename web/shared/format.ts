import { i18n } from "@lingui/core";
import { t } from "@lingui/core/macro";

import { ROUGHLY } from "../language/sentences";
import { NOUNS } from "./nouns";

const formats = new Map<string, Intl.NumberFormat>();

// The wall writes many figures at every token, and making a format is slow.
function formatted(number: number, options: Intl.NumberFormatOptions): string {
  const key = i18n.locale + JSON.stringify(options);
  const format = formats.get(key) ?? new Intl.NumberFormat(i18n.locale, options);
  formats.set(key, format);
  return format.format(number);
}

/** With this many decimals. */
export const decimal = (number: number, digits: number): string =>
  formatted(number, { minimumFractionDigits: digits, maximumFractionDigits: digits, useGrouping: false });

/** With all its digits, as it would be typed. */
export const exact = (number: number): string =>
  formatted(number, { maximumSignificantDigits: 15, useGrouping: false });

export const wholePercent = (share: number): string => formatted(share, { style: "percent" });

export const listed = (items: string[], type: Intl.ListFormatType = "conjunction"): string =>
  new Intl.ListFormat(i18n.locale === "en" ? "en-GB" : i18n.locale, { type }).format(items);

export function count(number: number): string {
  return formatted(number, {});
}

export const plural = (number: number, noun: keyof typeof NOUNS): string => NOUNS[noun](number);

/** "135 million". */
export function roughCount(number: number): string {
  return formatted(number, ROUGHLY);
}

/** Never rounds a doubt up to 100% or a chance down to 0%. */
export function percent(p: number | null): string {
  if (p === null) return "?";
  if (p <= 0 || p >= 1) return wholePercent(p <= 0 ? 0 : 1);
  const bound = p < 0.0005 ? "<" : p >= 0.9995 ? ">" : "";
  return bound + formatted(Math.min(0.999, Math.max(0.001, p)), { style: "percent", minimumFractionDigits: 1 });
}

/** Odds of any smallness, from their logarithm: "12.5%", "1 in 40,000", "1 in 3.2 × 10⁴⁵". */
export function longOdds(log10: number): string {
  if (log10 >= -2) return percent(10 ** log10);
  if (log10 > -6) return t`1 in ${count(Number((10 ** -log10).toPrecision(3)))}`;
  if (log10 > -14) return t`1 in ${roughCount(10 ** -log10)}`;
  const [digits, carry] = (10 ** (-log10 % 1)).toExponential(1).split("e");
  const power = String(Math.floor(-log10) + Number(carry)).replace(/\d/g, (digit) =>
    "⁰¹²³⁴⁵⁶⁷⁸⁹".charAt(Number(digit)),
  );
  return t`1 in ${decimal(Number(digits), 1)} × 10${power}`;
}

export function bytes(size: number): string {
  if (size >= 1e9) return `${decimal(size / 1e9, 1)} GB`;
  return size >= 1e6 ? `${Math.round(size / 1e6)} MB` : `${Math.ceil(size / 1e3)} kB`;
}

export function duration(milliseconds: number): string {
  return milliseconds < 999.5 ? `${Math.round(milliseconds)} ms` : `${decimal(milliseconds / 1000, 1)} s`;
}

/** For times that are compared closely: "4.8 ms", "0.016 ms". */
export function fineDuration(milliseconds: number): string {
  if (milliseconds >= 100) return duration(milliseconds);
  return `${milliseconds < 1 ? exact(Number(milliseconds.toPrecision(2))) : decimal(milliseconds, 1)} ms`;
}

/** A model's name without its owner or its folder. */
export function shortName(name: string): string {
  return name.split("/").findLast(Boolean) ?? name;
}

/** Stands pictures in for control characters, and for line breaks and tabs unless they are kept. */
export function showControls(text: string, keepLayout = false): string {
  return text.replace(/\p{Cc}/gu, (character) => {
    if (character === "\n") return keepLayout ? "↵\n" : "↵";
    if (character === "\t") return keepLayout ? "\t" : "⇥";
    const code = character.charCodeAt(0);
    return code < 0x20 ? String.fromCharCode(0x2400 + code) : "\uFFFD";
  });
}

export const oddsOf = (logprob: number | null): string =>
  logprob === null ? t`unknown` : longOdds(logprob / Math.LN10);

/** A lead, which is the logarithm of a ratio of odds: "30 to 1", "1 to 2.5". */
export function leadText(lead: number): string {
  const ratio = Math.exp(Math.abs(lead));
  const times =
    ratio < 1e6 ? count(Number(ratio.toPrecision(2))) : ratio < 1e14 ? roughCount(ratio) : ratio.toExponential(0);
  return lead < 0 ? t`1 to ${times}` : t`${times} to 1`;
}

/** How a text stands: by its lead if it has a rival, and otherwise by its odds. */
export const standingText = (logprob: number | null, lead?: number | null): string =>
  lead === undefined || lead === null ? oddsOf(logprob) : leadText(lead);

export const signed = (number: number): string => `${number < 0 ? "−" : "+"}${decimal(Math.abs(number), 2)}`;
