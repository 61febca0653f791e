// One question to several models. They take turns, so that each has the whole machine and is warmed up.
// The answers come from the feed. The plan is kept by the tab that made it, which carries on with it after a reload.
import { create } from "zustand";
import { createJSONStorage, persist } from "zustand/middleware";

import { api, messageOf } from "../api/client";
import { modelsApi } from "../api/models";
import type { Aside, Status } from "../api/types";
import { labelFrom, sharedSeed } from "../compare/experiment";
import type { Answer, Answers } from "../state/feed";
import { currentModel, useFeed } from "../state/server";
import { setupWritten, untilSetupKnown } from "../state/setup";
import { experimentOf, nextGroup } from "../state/tree";

const LOOK_EVERY_MS = 200;
const MOST_FAILURES_IN_A_ROW = 10;

interface Plan {
  question: string;
  names: string[];
  /** The model to go back to. */
  home: string;
  group: number;
  seed: number;
}

interface Comparing {
  /** What the form holds. */
  question: string;
  ticked?: string[];
  plan?: Plan;
  running: boolean;
  stopped: boolean;
  /** Why a model gave no answer, by its column. */
  errors: Record<number, string>;
}

export interface ModelResult {
  name: string;
  answer: Answer | undefined;
  error?: string | undefined;
}

export const useComparing = create<Comparing>()(
  persist((): Comparing => ({ question: "", running: false, stopped: false, errors: {} }), {
    name: "compare models",
    storage: createJSONStorage(() => sessionStorage),
  }),
);

function answersTo(plan: Plan, answers: Answers): (Answer | undefined)[] {
  return experimentOf(answers, "models").map((answer) =>
    answer?.aside?.group === plan.group && answer.seed === plan.seed ? answer : undefined,
  );
}

/** This tab's comparison with its waiting and failed models, or else the conversation's latest one. */
export function resultsOf(answers: Answers, { plan, running, errors }: Comparing): ModelResult[] {
  const own = plan ? answersTo(plan, answers) : [];
  // If every model refused, the conversation holds nothing of it, and the reasons show until the next experiment.
  const allFailed = plan?.names.every((_, column) => column in errors) && nextGroup(answers) === plan.group;
  if (plan && (running || own.some(Boolean) || allFailed)) {
    const results = plan.names.map((name, column) => ({ name, answer: own[column], error: errors[column] }));
    return results.filter(({ answer, error }) => running || answer || error);
  }
  return experimentOf(answers, "models").flatMap((answer) =>
    answer?.aside ? { name: answer.aside.label, answer } : [],
  );
}

/**
 * It polls, since the feed stands still in a hidden tab. A few failures are forgiven, since a reload cuts off the
 * request that is under way and that must not end the comparison.
 */
async function poll<Value>(read: () => Promise<Value>, done: (value: Value) => boolean): Promise<Value> {
  for (let failures = 0; ; await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS))) {
    try {
      const value = await read();
      if (done(value)) return value;
      failures = 0;
    } catch (failure) {
      if (++failures === MOST_FAILURES_IN_A_ROW) throw failure;
    }
  }
}

const isSettled = (status: Status): boolean =>
  status.state === "ready" ? !status.switching : status.state === "failed" || status.state === "off";

async function load(name: string): Promise<void> {
  const isLoaded = (status: Status): boolean => status.state === "ready" && status.model.source === name;
  if (isLoaded(await poll(modelsApi.status, isSettled))) return;
  await modelsApi.switchTo({ name });
  const status = await poll(modelsApi.status, isSettled);
  if (!isLoaded(status)) throw new Error(("error" in status && status.error) || "Its loading was cancelled.");
}

function requireGoingOn(since: number): void {
  if (useComparing.getState().stopped || useFeed.getState().since !== since)
    throw new Error("Stopped before its turn.");
}

async function askModel({ question, group, seed }: Plan, name: string, column: number, since: number): Promise<number> {
  requireGoingOn(since);
  await load(name);
  requireGoingOn(since);
  await setupWritten();
  const aside: Aside = { kind: "models", group, column, label: labelFrom(name) };
  return (await api.ask({ question, seed, aside, alone: true, use_setup: true })).id;
}

async function untilEnded(id: number): Promise<void> {
  const read = async (): Promise<boolean> => {
    if (useComparing.getState().stopped) await api.stop(id);
    return (await api.answer(id)).stop !== null;
  };
  await poll(read, Boolean);
}

async function carryOut(plan: Plan): Promise<void> {
  const { answers, since } = useFeed.getState();
  const asked = answersTo(plan, answers);
  for (const [column, name] of plan.names.entries()) {
    try {
      if (column in useComparing.getState().errors) continue;
      await untilEnded(asked[column]?.id ?? (await askModel(plan, name, column, since)));
    } catch (failure) {
      useComparing.setState(({ errors }) => ({ errors: { ...errors, [column]: messageOf(failure) } }));
    }
  }
  // If this fails, the notice under the header says why.
  await load(plan.home).catch(() => undefined);
  useComparing.setState({ running: false });
}

export async function startComparing(question: string, ticked: string[]): Promise<void> {
  if (useComparing.getState().running) return;
  const home = currentModel().source;
  const names = ticked.toSorted((a, b) => Number(b === home) - Number(a === home));
  const plan = { question, names, home, group: nextGroup(useFeed.getState().answers), seed: sharedSeed() };
  useComparing.setState({ plan, ticked, running: true, stopped: false, errors: {} });
  await carryOut(plan);
}

export function stopComparing(): void {
  const { status, answers } = useFeed.getState();
  const { plan, errors } = useComparing.getState();
  useComparing.setState({ stopped: true });
  if (!plan || status.state !== "ready" || !status.switching) return;
  const last = plan.names.length - 1;
  const goingHome = last in errors || answersTo(plan, answers)[last] !== undefined;
  // The switch may end by itself first, and then there is nothing to cancel.
  if (!goingHome) modelsApi.cancel().catch(() => undefined);
}

async function carryOnAfterReload(): Promise<void> {
  const { plan, running } = useComparing.getState();
  if (!plan || !running) return;
  await untilSetupKnown();
  // In another conversation, as after a restart, all that is left to do is to go back to the first model.
  const askedFirst = plan.names[0] === plan.home;
  if (askedFirst && !answersTo(plan, useFeed.getState().answers).some(Boolean))
    useComparing.setState({ stopped: true });
  await carryOut(plan);
}

void carryOnAfterReload();
