// Runs a report's finding again, and says whether its figures agree.
import { t } from "@lingui/core/macro";

import { messageOf } from "../api/messageOf";
import { fetchNow } from "../api/transport";
import type { Model } from "../api/types";
import { whyApi } from "../api/why";
import { publicName } from "../findings/source";
import { type Measured, measureLab } from "../labs/figures";
import { oddsOf, showControls } from "../shared/format";
import { parseAddress } from "../state/address";
import { precisionName } from "../state/precisions";
import type { ReadFinding } from "./readReport";

type Rerun = NonNullable<ReadFinding["rerun"]>;
type Result = Pick<Measured, "sentence" | "figures" | "slack">;

// In the logarithm of a token's odds. Another processor, or the site, rounds differently.
const TOKEN_SLACK = 0.1;

export interface Check {
  verdict: "agrees" | "differs" | "left_out" | "other_model" | "failed";
  /** What came out here, or why nothing did. */
  says: string;
}

/** The stored tokens are scored, and not written again, since a seed's answer can differ between machines. */
async function scoreLastToken({ ids, off, steer }: Rerun): Promise<Result> {
  const edits = off.length + steer.length > 0 ? { off, steer } : null;
  const { text = "", logprob = null } = (await fetchNow(whyApi.read({ ids, edits }))).tokens.at(-1) ?? {};
  return {
    sentence: t`“${showControls(text.trim())}” has odds of ${oddsOf(logprob)}.`,
    figures: [logprob ?? NaN],
    slack: TOKEN_SLACK,
  };
}

/** The site's copy of a model has the same name and weights as the program's, in another file. */
const isItsModel = (rerun: Rerun, model: Model | undefined): boolean =>
  model !== undefined && (publicName(model.name) === rerun.model || model.fingerprint === rerun.fingerprint);

/** A class's reports mostly hold the same few results, so `known` lets each be run once. */
export async function check(
  { rerun }: ReadFinding,
  model: Model | undefined,
  known: Map<string, Promise<Result>>,
): Promise<Check> {
  if (!rerun) return { verdict: "left_out", says: t`The report holds too little to run it again.` };
  if (rerun.model && !isItsModel(rerun, model)) return { verdict: "other_model", says: t`It needs ${rerun.model}.` };
  const key = JSON.stringify(rerun.ids.length > 0 ? [rerun.ids, rerun.off, rerun.steer] : [rerun.link, rerun.model]);
  const running =
    known.get(key) ??
    (rerun.ids.length > 0 ? scoreLastToken(rerun) : measureLab(parseAddress(rerun.link), rerun.model !== ""));
  known.set(key, running);
  try {
    const { sentence, figures, slack } = await running;
    const agrees =
      figures.length === rerun.figures.length &&
      figures.every((figure, at) => Math.abs(figure - (rerun.figures[at] ?? NaN)) <= slack);
    const otherPrecision = !agrees && rerun.model && model?.precision !== rerun.precision;
    const cause = otherPrecision ? ` ${t`It was made with ${precisionName(rerun.precision)}, which may be why.`}` : "";
    return { verdict: agrees ? "agrees" : "differs", says: t`Here: ${sentence}` + cause };
  } catch (failure) {
    return { verdict: "failed", says: messageOf(failure) };
  }
}
