// What really happened in a step, in words and figures from the answers themselves.
import { i18n } from "@lingui/core";
import { t } from "@lingui/core/macro";

import type { Expectation, LessonStep } from "../api/lessons";
import type { DialTable, Model } from "../api/types";
import { asWritten, inWords, ROUGHLY } from "../language/sentences";
import { count, duration, listed, percent, plural, shortName } from "../shared/format";
import type { Answer } from "../state/feed";
import { sharedLength } from "../state/tree";
import type { Subject } from "./steps";

export interface Report {
  /** Unset where it cannot be told. */
  asExpected?: boolean;
  text: string;
}

/** Phones get the figures in English, and each puts them into its own language. */
export function fillIn(say: string, { name, weights, vocabulary, context }: Model, locale = i18n.locale): string {
  const unknown = t`an unreported number of`;
  const figures: Record<string, string> = {
    model: shortName(name),
    weights: weights ? weights.toLocaleString(locale, ROUGHLY) : unknown,
    vocabulary: vocabulary ? vocabulary.toLocaleString(locale) : unknown,
    context: context.toLocaleString(locale),
  };
  return say.replace(/\{(model|weights|vocabulary|context)\}/g, (_, key: string) => figures[key] ?? "");
}

function meanOdds({ tokens }: Answer): number | undefined {
  const known = tokens.flatMap(({ p }) => p ?? []);
  return known.length > 0 ? known.reduce((sum, p) => sum + p, 0) / known.length : undefined;
}

function observe({ that, words = [] }: Expectation, answer: Answer, before: Answer | undefined): Report {
  if (that === "loop" || that === "no_loop") {
    const loop = answer.ending?.loop;
    const text = loop
      ? t`It said the same thing ${loop.repeats} times in a row, and the leash ended it.`
      : t`It wrote ${plural(answer.length, "token")}, and the leash found no loop.`;
    return { asExpected: Boolean(loop) === (that === "loop"), text };
  }
  if (that === "says" || that === "lacks") {
    const found = words.find((word) => answer.ending?.text.toLowerCase().includes(word.toLowerCase()));
    const sure = meanOdds(answer);
    const lost = plural(answer.dropped.messages, "message");
    const wanted =
      found === undefined
        ? listed(
            words.map((word) => `“${word}”`),
            "disjunction",
          )
        : `“${found}”`;
    const plainly = found ? t`It wrote ${wanted}.` : t`It did not write ${wanted}.`;
    const forgetting = found
      ? t`With ${lost} dropped out, it wrote ${wanted}.`
      : t`With ${lost} dropped out, it did not write ${wanted}.`;
    const text = answer.dropped.messages > 0 ? forgetting : plainly;
    return {
      asExpected: Boolean(found) === (that === "says"),
      text: sure === undefined ? text : `${text} ${t`Its tokens' odds average ${percent(sure)}.`}`,
    };
  }
  if (!before?.ending || before.length === 0 || before.ending.stop === "error")
    return { text: t`There is no earlier answer to compare it with.` };
  if (that === "quicker") {
    const [now, then] = [answer.ending?.timing.total_ms ?? 0, before.ending.timing.total_ms];
    const text = t`${plural(answer.length, "token")} took ${duration(now)}, against ${duration(then)} for ${count(before.length)}.`;
    return { asExpected: now < then, text };
  }
  if (before.model.identity !== answer.model.identity)
    return {
      text: t`Another model wrote the earlier answer. Press Run again.`,
    };
  if (that === "same" || that === "different") {
    const shared = sharedLength(answer, before);
    // One of them may have been stopped, or continued.
    const same = shared === Math.min(answer.length, before.length);
    const tokens = plural(shared, "token");
    const alike =
      answer.length === before.length ? t`Both have the same ${tokens}.` : t`Both begin with the same ${tokens}.`;
    return {
      asExpected: same === (that === "same"),
      text: same ? alike : t`The two answers part at token ${count(shared + 1)}.`,
    };
  }
  const [now, then] = [meanOdds(answer), meanOdds(before)];
  if (now === undefined || then === undefined)
    return { text: t`This engine reports no odds, so compare the two by eye.` };
  return {
    asExpected: now > then === (that === "surer"),
    text: t`The model's odds for the tokens written average ${percent(now)}, against ${percent(then)} before.`,
  };
}

/** With `ownDials` the presenter has moved a dial, so the lesson's reason for a surprise may not be the real one. */
export function report(
  step: LessonStep,
  { answer, before }: Pick<Subject, "answer" | "before">,
  ownDials: boolean,
): Report | undefined {
  if (!answer?.ending) return undefined;
  if (answer.ending.stop === "error") return { asExpected: false, text: inWords(answer.ending.why) };
  if (!step.expect) return undefined;
  if (answer.ending.stop === "stopped") return { text: t`It was stopped before it showed anything. Press Run again.` };
  const { asExpected, text } = observe(step.expect, answer, before);
  if (asExpected === false && ownDials) return { text: `${text} ${t`The dials were not the lesson's own.`}` };
  return asExpected === undefined
    ? { text }
    : { asExpected, text: `${text} ${asWritten(step.expect[asExpected ? "then" : "else"])}` };
}

/** The step's dials that this engine lacks, which must not pass unremarked. */
export function lackingDials(step: LessonStep, { engine }: Model, table: DialTable): string {
  const lacking = table.dials.filter(({ name }) => step.dials?.[name] !== undefined && name in engine.missing_dials);
  return lacking.length > 0
    ? t`This ran without ${listed(lacking.map(({ label }) => label))}, which ${engine.label} lacks.`
    : "";
}
