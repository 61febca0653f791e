import { t } from "@lingui/core/macro";

import type { Model } from "../api/types";
import { inWords } from "../language/sentences";
import { canBeFollowed } from "../state/following";
import { EDITING_TABS, INSIDE_TABS, type Tab } from "../state/address";
import { type Answer, canRunAgain } from "../state/feed";

type Way = readonly [Tab, string];

/** What a person wants to know about a token. Each question opens on the first of the ways to answer it. */
export const QUESTIONS: { name: string; ways: [Way, ...Way[]] }[] = [
  {
    name: t`What else?`,
    ways: [
      ["guesses", t`Guesses`],
      ["explore", t`Explore`],
      ["whole", t`Whole answer`],
    ],
  },
  {
    name: t`How picked?`,
    ways: [
      ["funnel", t`Funnel`],
      ["sample", t`Sample`],
    ],
  },
  {
    name: t`Why?`,
    ways: [
      ["without", t`Which words`],
      ["parts", t`Which parts`],
      ["patch", t`Patch`],
      ["diff", t`Diff`],
    ],
  },
  {
    name: t`Inside`,
    ways: [
      ["inside", t`Layer by layer`],
      ["attention", t`Attention`],
      ["experts", t`Experts`],
      ["embeddings", t`Embeddings`],
      ["weights", t`Weights`],
      ["steer", t`Steer`],
    ],
  },
];

/** Whether a tab sets the model to work, and so stays on one token instead of following this answer. */
export function needsAPin(tab: Tab, answer: Answer): boolean {
  return (
    ["explore", "sample", "without", ...EDITING_TABS].includes(tab) ||
    (INSIDE_TABS.includes(tab) && !canBeFollowed(answer))
  );
}

export const ANOTHER_WRITER = t`Another model wrote this.`;

/** Why a tab can show nothing of this answer, or an empty string. */
export function whyOff(tab: Tab, answer: Answer, model: Model): string {
  const { engine } = model;
  if (tab === "guesses" || tab === "whole") return "";
  if (!canRunAgain(answer, model)) return ANOTHER_WRITER;
  if (INSIDE_TABS.includes(tab) && !engine.abilities.includes("layer_trace"))
    return t`This needs every layer, and ${engine.label} shows none.`;
  if (EDITING_TABS.includes(tab) && !engine.abilities.includes("layer_trace"))
    return t`This changes the inside of the model, so it needs the built-in engine, not ${engine.label}.`;
  if (tab === "experts" && !model.experts) return t`This model has no experts: each layer has one MLP for all tokens.`;
  if (!engine.odds && !(tab === "funnel" && engine.scores_on_request)) return t`${engine.label} reports no odds here.`;
  const scoresText = engine.abilities.includes("text_scoring");
  if (tab === "diff" && !scoresText)
    return t`This needs the odds of a whole text, which ${engine.label} does not give.`;
  if ((tab === "sample" || (tab === "without" && !scoresText)) && !engine.abilities.includes("every_score"))
    return t`This needs every token's score, and ${engine.label} reports only its best guesses. ${inWords(engine.why_partial ?? "")}`.trim();
  return tab === "explore" && !engine.goes_on ? t`${engine.label} cannot go on from the middle of an answer.` : "";
}
