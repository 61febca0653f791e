// Each lab's result in a sentence and a few figures. They come from the lab's address alone, so a report's finding is
// checked by the same code that made it.
import { t } from "@lingui/core/macro";

import { labApi } from "../api/labs";
import { trainingApi } from "../api/training";
import { fetchNow } from "../api/transport";
import { whyApi } from "../api/why";
import { count, decimal, fineDuration, listed, percent, plural, showControls } from "../shared/format";
import type { Address } from "../state/address";
import { labState } from "../state/useDetail";
import { costQuery, USUAL_CEILING } from "./loop/ceilingChoice";
import { labDials } from "./pick/wrongCity";

import { readSwaps, swapSentence } from "./read/swaps";
import {
  settingsIn,
  USUAL_BPE,
  USUAL_INSIDE,
  USUAL_PICK,
  USUAL_READING,
  USUAL_ROUNDS,
  USUAL_SETTINGS,
  USUAL_TOKENS,
} from "./states";
import { requestFor, USUAL as USUAL_TRAINING } from "./train/useTraining";

export interface Measured {
  sentence: string;
  figures: number[];
  /** How far a figure may move on another machine, where sums round differently. */
  slack: number;
  usesModel: boolean;
  seed?: number;
}

type Measure = (details: Address["details"], hasModel: boolean) => Promise<Measured>;

const ODDS_SLACK = 0.02;
// Rounding adds up over hundreds of steps.
const TRAINING_SLACK = 0.1;
const shown = (text = ""): string => showControls(text.trim() || text);

const MEASURES: Record<string, Measure> = {
  async tokens(details) {
    const { vocabularies } = await fetchNow(labApi.tokens([labState(USUAL_TOKENS, details).text]));
    const figures = vocabularies.filter(({ name }) => name !== "model").map(({ texts }) => texts[0]?.count ?? 0);
    const [old = 0, newer = 0] = figures;
    const sentence = t`GPT-2 cuts this text into ${plural(old, "token")}, and GPT-4o into ${count(newer)}.`;
    return { sentence, figures, slack: 0, usesModel: false };
  },

  async vocabulary(details) {
    const { merges, test, pairs } = await fetchNow(labApi.bpe(labState(USUAL_BPE, details)));
    const pieces = test.flat().length;
    const sentence = t`After ${plural(merges.length, "merge")}, the new words take ${plural(pieces, "token")}.`;
    return { sentence, figures: [merges.length, pieces, pairs[0]?.count ?? 0], slack: 0, usesModel: false };
  },

  async pick(details) {
    const state = labState(USUAL_PICK, details);
    const [funnel] = (await fetchNow(labApi.next({ text: state.text, picked: state.picked }, [labDials(state)])))
      .funnels;
    const { text, p = 0, p_after = 0 } = funnel?.guesses[0] ?? {};
    const sentence = t`The favourite is “${shown(text)}”, with ${percent(p)} from the model and ${percent(p_after)} after the dials.`;
    return {
      sentence,
      figures: [p, p_after],
      slack: ODDS_SLACK,
      usesModel: true,
      seed: Math.max(state.roll, state.rolls),
    };
  },

  async loop(details, hasModel) {
    const chosen = labState(USUAL_CEILING, details);
    const showsCeiling = details.open_ceiling === "true" || Object.keys(USUAL_CEILING).some((name) => name in details);
    if (hasModel && !showsCeiling) {
      const { passed } = await fetchNow(labApi.step({ text: labState(USUAL_ROUNDS, details).text, picked: [] }));
      const sentence = t`The prefill takes in ${plural(passed.length, "token")} at once. Each decode takes in only one.`;
      return { sentence, figures: [passed.length], slack: 0, usesModel: true };
    }
    const { decode_ms, prefill_ms, cache_bytes } = await fetchNow(labApi.cost(costQuery(chosen)));
    const sentence = t`Worked out, not measured: at best the prefill takes ${fineDuration(prefill_ms)}, and a decode ${fineDuration(decode_ms)}.`;
    // Another machine has another speed.
    const figures = chosen.device === "this-machine" ? [cache_bytes] : [decode_ms, prefill_ms];
    return { sentence, figures, slack: 0.001, usesModel: chosen.model === "loaded" };
  },

  async settings(details) {
    const state = labState(USUAL_SETTINGS, details);
    const { funnels } = await fetchNow(
      labApi.next({ text: state.text, picked: [] }, settingsIn(state, state.temperature_first)),
    );
    const kept = funnels.map(({ stages }) => stages.at(-1)?.kept ?? 0);
    const sentence = t`Under the three settings, the tokens that can come up number ${listed(kept.map(count))}.`;
    // A count in the long tail moves with the last digits of the odds, so its logarithm is compared.
    return { sentence, figures: kept.map(Math.log), slack: 0.15, usesModel: true, seed: state.rolls };
  },

  async train(details) {
    const state = labState(USUAL_TRAINING, details);
    const { step, losses, guesses } = await fetchNow(trainingApi.look(requestFor(state)));
    const [loss, { text, p = 0 } = {}] = [losses.at(-1)?.seen, guesses[0]];
    const lossText = typeof loss === "number" ? decimal(loss, 2) : t`overflowed`;
    const sentence = t`At step ${step} the loss is ${lossText}. After “${state.prompt}”, its favourite is “${shown(text)}”, with ${percent(p)}.`;
    return {
      sentence,
      figures: [Math.log1p(loss ?? 0), p ?? 0],
      slack: TRAINING_SLACK,
      usesModel: false,
      seed: state.seed,
    };
  },

  async inside(details) {
    const { token, layers } = await fetchNow(labApi.lens({ text: labState(USUAL_INSIDE, details).text, picked: [] }));
    const p = layers.at(-1)?.p ?? 0;
    const sentence = t`After ${plural(layers.length, "layer")}, the favourite is “${shown(token.text)}”, with ${percent(p)}.`;
    return { sentence, figures: [p], slack: ODDS_SLACK, usesModel: true };
  },

  async read(details) {
    const state = labState(USUAL_READING, details);
    if (state.swap) {
      const swaps = await readSwaps(state);
      return {
        sentence: swapSentence(swaps),
        figures: swaps.rows.flatMap(({ odds }) => odds.flat()),
        slack: ODDS_SLACK,
        usesModel: true,
      };
    }
    const { logprob, tokens } = await fetchNow(whyApi.read({ text: state.text }));
    const bits = -logprob / Math.LN2 / Math.max(1, tokens.filter(({ p }) => p !== null).length);
    return {
      sentence: t`The mean surprise is ${decimal(bits, 1)} bits a token.`,
      figures: [bits],
      slack: 0.1,
      usesModel: true,
    };
  },
};

export function measureLab({ section = "", details }: Address, hasModel: boolean): Promise<Measured> {
  const measure = Object.hasOwn(MEASURES, section) ? MEASURES[section] : undefined;
  return measure ? measure(details, hasModel) : Promise.reject(new Error(t`There is no lab “${section}”.`));
}
