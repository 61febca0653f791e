// One question to several models. The server runs the comparison, and every tab follows it through the feed.
import { create } from "zustand";

import type { AskRequest } from "../api/client";
import { type Comparison, modelsApi } from "../api/models";
import type { Aside } from "../api/types";
import type { Answer, Answers } from "../state/feed";
import { attempt } from "../state/problem";
import { useFeed } from "../state/server";
import { setupWritten } from "../state/setup";
import { experimentOf, nextGroup } from "../state/tree";
import { until } from "../state/until";

export interface Turn extends Pick<AskRequest, "dials" | "system"> {
  model: string;
  column: number;
  label: string;
}

interface Plan extends Pick<Aside, "kind" | "group"> {
  turns: Turn[];
}

interface Wanted extends Plan {
  question: string;
  seed: number;
  /** The answer whose history the models get, if they can chat. */
  beside?: number | undefined;
}

export interface Turns {
  plan?: Plan;
  running: boolean;
  stopped: boolean;
  /** Why a model gave no answer, by its column. */
  errors: Record<number, string>;
}

function turnsOf(comparison: Comparison | undefined): Turns {
  const first = comparison?.turns[0];
  if (!first) return { running: false, stopped: false, errors: {} };
  const { turns, running, stopped } = comparison;
  return {
    plan: { ...first.aside, turns: turns.map(({ model, aside }) => ({ model, ...aside })) },
    running,
    stopped,
    errors: Object.fromEntries(turns.flatMap(({ aside, error }) => (error === null ? [] : [[aside.column, error]]))),
  };
}

export const useTurns = create<Turns>(() => turnsOf(useFeed.getState().comparison));
const followTheFeed = (): void => useTurns.setState(turnsOf(useFeed.getState().comparison), true);
useFeed.subscribe((feed, before) => {
  if (feed.comparison !== before.comparison || feed.since !== before.since) followTheFeed();
});

/** The plan's answers so far, by column. */
export function answersTo(plan: Plan, answers: Answers): (Answer | undefined)[] {
  return experimentOf(answers, plan.kind).map((answer) => (answer?.aside?.group === plan.group ? answer : undefined));
}

/** The comparison's plan, while it is that of the conversation's latest experiment of this kind. */
export function currentPlan({ plan, running, errors }: Turns, kind: Aside["kind"], answers: Answers): Plan | undefined {
  if (plan?.kind !== kind) return undefined;
  // If every model refused, the conversation holds nothing of it, and the reasons show until the next experiment.
  const allFailed = plan.turns.every(({ column }) => column in errors) && nextGroup(answers) === plan.group;
  return running || allFailed || answersTo(plan, answers).some(Boolean) ? plan : undefined;
}

// Stop must not overtake the request that starts the comparison.
let starting: Promise<unknown> = Promise.resolve();

/** The model in use goes first, and is in use again by the time that this ends. */
export async function takeTurns(plan: Wanted): Promise<void> {
  if (useTurns.getState().running) return;
  const { question, seed, beside = null, kind, group } = plan;
  const turns = plan.turns.map(({ column, label, ...turn }) => ({ ...turn, aside: { kind, group, column, label } }));
  useTurns.setState({ plan, running: true, stopped: false, errors: {} });
  starting = attempt(setupWritten().then(() => modelsApi.compare({ question, seed, beside, turns })));
  if ((await starting) === undefined) followTheFeed();
  await until(useTurns, ({ running }) => !running);
}

export function stopTurns(): void {
  useTurns.setState({ stopped: true });
  void starting.then(() => attempt(modelsApi.stopComparing()));
}
