// Side by side's columns. Their answers come from the feed. What has been changed and not yet asked is in the address.
import { create } from "zustand";

import type { Dials, DialTable } from "../api/types";
import { sameDials } from "../dials/describe";
import type { ColumnSetting, ValueOf } from "../state/details";
import type { Answer, Answers } from "../state/feed";
import { experimentOf } from "../state/tree";

const USUAL_TEMPERATURES = [0, 0.7, 1.2];

export type Setting = ColumnSetting;

export interface Column extends Setting {
  answer: Answer | undefined;
  /** The answer was written with another setting than the column has now. */
  outdated: boolean;
  /** The column's banned and biased tokens were another model's, and are left out. */
  lostTokens: boolean;
}

export type Draft = ValueOf<"columns">;

/** The experiment that is being asked. Its answers come one by one, and no column may go meanwhile. */
export const useAsking = create<{ asking: Draft }>(() => ({ asking: null }));

/** Each conversation numbers its groups from 1, so the seed and the question help to tell experiments apart. */
export const basisOf = (group: number, seed: number, question: string): string => `${group} ${seed} ${question}`;

export function latestBasis(answers: Answers): string | undefined {
  const first = experimentOf(answers, "dials").find(Boolean);
  return first?.aside ? basisOf(first.aside.group, first.seed, first.question) : undefined;
}

/** Two variants give their tokens the same ids if this is equal. */
export const tokensOf = (model: { name: string; fingerprint?: string | null }): string =>
  model.fingerprint ?? model.name;

export function withoutTokens(dials: Dials, table: DialTable): Dials {
  const ofTokens = table.dials.filter(({ kind }) => kind === "tokens" || kind === "biases");
  return { ...dials, ...Object.fromEntries(ofTokens.map(({ name }) => [name, table.defaults[name] ?? null])) };
}

export function columnsOf(answers: Answers, drafts: Draft[], table: DialTable, model: string): Column[] {
  const experiment = experimentOf(answers, "dials");
  const settingOf = (answer: Answer): Setting => ({
    dials: { ...table.defaults, ...answer.dials },
    model: tokensOf(answer.model),
  });
  const usual = USUAL_TEMPERATURES.map((temperature) => ({ dials: { ...table.defaults, temperature }, model }));
  const asked = experiment.flatMap((answer, column) => (answer ? { ...settingOf(answer), asked: column } : []));
  const latest = latestBasis(answers);
  const drafted = drafts.find((one) => one && (asked.length === 0 || one.basis === latest));
  const settings: Setting[] = drafted?.settings ?? (asked.length > 0 ? asked : usual);

  return settings.map((setting) => {
    const answer = setting.kept ? undefined : experiment[setting.asked ?? -1];
    const written = answer && settingOf(answer);
    const chosen =
      written && !setting.edited ? written : { ...setting, dials: { ...table.defaults, ...setting.dials } };
    const dials = chosen.model === model ? chosen.dials : withoutTokens(chosen.dials, table);
    return {
      ...setting,
      dials,
      model,
      answer,
      kept: Boolean(setting.kept) && asked.length > 0,
      outdated: written !== undefined && (Boolean(setting.reworded) || !sameDials(dials, written.dials)),
      lostTokens: !sameDials(dials, chosen.dials),
    };
  });
}
