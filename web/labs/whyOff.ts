import { t } from "@lingui/core/macro";

import type { Ability, Model } from "../api/types";

const NEEDS: Record<Ability, string> = {
  every_score: t`every score`,
  text_scoring: t`the odds of a given text`,
  layer_trace: t`every layer`,
};

/** What it takes to watch a lab's text go through the model. */
export const TO_RUN_A_TEXT: Ability[] = ["every_score", "text_scoring", "layer_trace"];

/** Why a lab that needs these abilities is off, or an empty string. */
export function whyOff(model: Model | undefined, needed: Ability[]): string {
  if (!model)
    return t`This runs the model, so it opens once one is loaded. Labs 1, 2 and 6, and the ceilings in lab 4, need none.`;
  const lacking = needed.find((ability) => !model.engine.abilities.includes(ability));
  return lacking
    ? t`This needs ${NEEDS[lacking]}, which ${model.engine.label} does not give. Under Models, switch to one that is built in.`
    : "";
}
