import { t } from "@lingui/core/macro";

import { labApi } from "../../api/labs";
import { fetchNow } from "../../api/transport";
import type { Dials } from "../../api/types";
import { CAPITAL_KEY, LED_IN, toLists } from "./answerKey";

/** At temperature 2 with no cut, a real model gives mostly junk. */
export const WILD = { temperature: 2, top_k: 8, top_p: 1 };

/** Labs 3 and 5 put temperature first, as transformers does. */
export function labDials(dials: typeof WILD, temperatureFirst = true): Dials {
  return {
    temperature: dials.temperature,
    top_k: dials.top_k,
    top_p: dials.top_p,
    order: temperatureFirst ? "transformers" : "wall",
  };
}

/** Tries each lead-in on the loaded model, and gives the text with which both Paris and a wrong city come up most. */
export async function findLeadIn(): Promise<string> {
  let best = { text: "", worth: 0 };
  for (const text of LED_IN) {
    const { groups } = await fetchNow(labApi.draw({ text, picked: [] }, labDials(WILD), null, toLists(CAPITAL_KEY)));
    const odds = (verdict: string): number =>
      groups.reduce((sum, group) => sum + (group.verdict === verdict ? group.p : 0), 0);
    const worth = odds("right") * odds("wrong");
    if (worth > best.worth) best = { text, worth };
  }
  if (!best.text) throw new Error(t`With this model, no lead-in brought up both Paris and a wrong city.`);
  return best.text;
}
