import { t } from "@lingui/core/macro";

import type { DialDefinition, Dials, DialTable, DialValue } from "../api/types";
import { exact, plural } from "../shared/format";
import { editsInWords, fullName } from "../shared/variants";
import type { Answer } from "../state/feed";
import { FORMAT_GROUP } from "./format";

export function sameValue(a: DialValue | undefined, b: DialValue | undefined): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

export function sameDials(a: Dials, b: Dials): boolean {
  return Object.keys(a).every((name) => sameValue(a[name], b[name]));
}

/** The dials that are not as they start. */
export function changedDials(dials: Dials, table: DialTable): DialDefinition[] {
  return table.dials.filter(({ name }) => name in dials && !sameValue(dials[name], table.defaults[name]));
}

/** A short phrase for the temperature, and for each other dial that is not as it starts. */
export function describeDials(dials: Dials, table: DialTable): string[] {
  const phrases = changedDials(dials, table).map(({ name, label, kind, group }) => {
    const value = dials[name];
    if (group === FORMAT_GROUP) return t`Format: ${label}`;
    if (name === "banned_phrases" || name === "banned_patterns") return `${label}: ${(value as string[]).length}`;
    if (name === "samplers") return t`Stages ordered by hand`;
    if (name === "order") return t`${table.orders.find((order) => order.name === value)?.label ?? ""} order`;
    if (kind === "tokens" || kind === "biases") return `${label}: ${plural(Object.keys(value ?? {}).length, "token")}`;
    return `${label} ${typeof value === "number" ? exact(value) : JSON.stringify(value)}`;
  });
  return !dials.temperature ? [t`Temperature 0 (greedy)`, ...phrases] : phrases;
}

/** What an answer was written with. An imported message does not say, and its dials and seed are only blanks. */
export function describeAnswer(
  { dials, seed, model, origin, ending, fork, length, tokens }: Answer,
  table: DialTable,
  withModel: boolean,
): string {
  if (origin?.from === "sillytavern" || ending?.stop === "imported") return t`Imported: its dials are not known`;
  // The dials picked nothing in a typed answer, although an earlier answer's dials may have picked its start.
  const from = fork?.position ?? 0;
  const typed = ending?.by_hand && tokens.slice(from, length).every(({ picked_by }) => picked_by === "hand");
  const edited = model.edits ? [t`Edited: ${editsInWords(model.edits.summary)}`] : [];
  if (typed) {
    const what = from > 0 ? t`By hand from token ${from + 1}` : t`Typed by hand`;
    return [what, ...(withModel ? [t`odds by ${fullName(model)}`] : []), ...edited].join(" · ");
  }
  return [...edited, ...(withModel ? [fullName(model)] : []), ...describeDials(dials, table), t`seed ${seed}`].join(
    " · ",
  );
}

export function stageLabel(name: string, table: DialTable): string {
  return table.stages.find((stage) => stage.name === name)?.label ?? name;
}

/** Why other dials keep this one from doing anything, or an empty string. */
export function whyIdle(dial: DialDefinition, dials: Dials, table: DialTable): string {
  // Dynamic temperature is part of the temperature stage, but gives way just as smoothing does.
  const name = dial.name === "dynatemp_range" ? "smoothing" : dial.stage;
  const stage = table.stages.find((candidate) => candidate.name === name);
  if (dials.temperature === 0) return stage?.idle_when_greedy ?? "";
  return dials.mirostat === 0 ? "" : (stage?.idle_under_mirostat ?? "");
}

/** What is wrong with a typed number, or an empty string. */
export function refusal({ kind, limits }: DialDefinition, value: number): string {
  if (Number.isNaN(value)) return t`That is not a number.`;
  if (kind === "whole" && !Number.isInteger(value)) return t`It must be a whole number.`;
  if (value > limits.max) return t`It must be at most ${exact(limits.max)}.`;
  if (limits.above_min ? value <= limits.min : value < limits.min) {
    return limits.above_min ? t`It must be above ${exact(limits.min)}.` : t`It must be at least ${exact(limits.min)}.`;
  }
  return "";
}

/** A Chinese keyboard types wide digits, and its own full stop. */
const asAscii = (text: string): string => text.normalize("NFKC").replace("。", ".").trim();

/** Reads a count, in which "24,000" and "24 000" can mean only one thing. */
export function parseWhole(text: string): number {
  const typed = asAscii(text);
  return parseNumber(/^[1-9]\d{0,2}([,.\s]\d{3})+$/.test(typed) ? typed.replace(/\D/g, "") : typed);
}

/** Reads a number as people type it, with a decimal comma or point. In English, "1,000" could be either, so it is neither. */
export function parseNumber(text: string): number {
  const typed = asAscii(text).replace("−", "-");
  const mayBeThousands = exact(0.5).includes(",") ? /^-?[1-9]\d{0,2}\.\d{3}$/ : /^-?[1-9]\d{0,2},\d{3}$/;
  if (mayBeThousands.test(typed) || !/^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i.test(typed)) return NaN;
  return Number(typed.replace(",", "."));
}
