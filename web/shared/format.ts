const whole = new Intl.NumberFormat("en-US");
const compact = new Intl.NumberFormat("en-US", {
  notation: "compact",
  compactDisplay: "long",
  maximumSignificantDigits: 3,
});

export function count(number: number): string {
  return whole.format(number);
}

export function plural(number: number, noun: string): string {
  return `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/** "135 million". */
export function roughCount(number: number): string {
  return compact.format(number);
}

/** Never rounds a doubt up to 100% or a chance down to 0%. */
export function percent(p: number | null): string {
  if (p === null) return "?";
  if (p <= 0) return "0%";
  if (p >= 1) return "100%";
  if (p < 0.0005) return "<0.1%";
  if (p >= 0.9995) return ">99.9%";
  return `${(100 * p).toFixed(1)}%`;
}

/** Odds of any smallness, from their logarithm: "12.5%", "1 in 40,000", "1 in 3.2 × 10⁴⁵". */
export function longOdds(log10: number): string {
  if (log10 >= -2) return percent(10 ** log10);
  if (log10 > -6) return `1 in ${count(Number((10 ** -log10).toPrecision(3)))}`;
  if (log10 > -14) return `1 in ${roughCount(10 ** -log10)}`;
  const [digits, carry] = (10 ** (-log10 % 1)).toExponential(1).split("e");
  const power = String(Math.floor(-log10) + Number(carry)).replace(/\d/g, (digit) =>
    "⁰¹²³⁴⁵⁶⁷⁸⁹".charAt(Number(digit)),
  );
  return `1 in ${digits ?? ""} × 10${power}`;
}

export function bytes(size: number): string {
  if (size >= 1e9) return `${(size / 1e9).toFixed(1)} GB`;
  return size >= 1e6 ? `${Math.round(size / 1e6)} MB` : `${Math.ceil(size / 1e3)} kB`;
}

export function duration(milliseconds: number): string {
  return milliseconds < 999.5 ? `${Math.round(milliseconds)} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
}

/** For times that are compared closely: "4.8 ms", "0.016 ms". */
export function fineDuration(milliseconds: number): string {
  if (milliseconds >= 100) return duration(milliseconds);
  return `${milliseconds < 1 ? Number(milliseconds.toPrecision(2)) : milliseconds.toFixed(1)} ms`;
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
  logprob === null ? "unknown" : longOdds(logprob / Math.LN10);

/** A lead, which is the logarithm of a ratio of odds: "30 to 1", "1 to 2.5". */
export function leadText(lead: number): string {
  const ratio = Math.exp(Math.abs(lead));
  const times =
    ratio < 1e6 ? count(Number(ratio.toPrecision(2))) : ratio < 1e14 ? roughCount(ratio) : ratio.toExponential(0);
  return lead < 0 ? `1 to ${times}` : `${times} to 1`;
}

/** How a text stands: by its lead if it has a rival, and otherwise by its odds. */
export const standingText = (logprob: number | null, lead?: number | null): string =>
  lead === undefined || lead === null ? oddsOf(logprob) : leadText(lead);

export const signed = (number: number): string => `${number < 0 ? "−" : "+"}${Math.abs(number).toFixed(2)}`;
