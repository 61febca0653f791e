// One question to several models. They take turns, so that each has the whole machine and is warmed up.
// The answers come from the feed. The plan is kept by the tab that made it, which carries on with it after a reload.
import { create } from "zustand";
import { createJSONStorage, persist } from "zustand/middleware";

import { api, type AskRequest } from "../api/client";
import { messageOf } from "../api/messageOf";
import { modelsApi } from "../api/models";
import { fetchNow } from "../api/transport";
import type { Aside } from "../api/types";
import type { Answer, Answers } from "../state/feed";
import { loadModel } from "../state/loadModel";
import { poll } from "../state/poll";
import { currentModel, useFeed } from "../state/server";
import { setupWritten, untilSetupKnown } from "../state/setup";
import { experimentOf, nextGroup } from "../state/tree";

export interface Turn extends Pick<AskRequest, "dials" | "system"> {
  model: string;
  column: number;
  label: string;
}

interface Plan extends Pick<Aside, "kind" | "group"> {
  question: string;
  seed: number;
  /** The answer whose history the models get, if they can chat. */
  beside?: number | undefined;
  turns: Turn[];
  /** The model to go back to. */
  home: string;
}

export interface Turns {
  plan?: Plan;
  running: boolean;
  stopped: boolean;
  /** Why a model gave no answer, by its column. */
  errors: Record<number, string>;
}

export const useTurns = create<Turns>()(
  persist((): Turns => ({ running: false, stopped: false, errors: {} }), {
    name: "models' turns",
    storage: createJSONStorage(() => sessionStorage),
  }),
);

/** The plan's answers so far, by column. */
export function answersTo(plan: Plan, answers: Answers): (Answer | undefined)[] {
  return experimentOf(answers, plan.kind).map((answer) =>
    answer?.aside?.group === plan.group && answer.seed === plan.seed ? answer : undefined,
  );
}

/** This tab's plan, while it is that of the conversation's latest experiment of this kind. */
export function currentPlan({ plan, running, errors }: Turns, kind: Aside["kind"], answers: Answers): Plan | undefined {
  if (plan?.kind !== kind) return undefined;
  // If every model refused, the conversation holds nothing of it, and the reasons show until the next experiment.
  const allFailed = plan.turns.every(({ column }) => column in errors) && nextGroup(answers) === plan.group;
  return running || allFailed || answersTo(plan, answers).some(Boolean) ? plan : undefined;
}

function requireGoingOn(since: number): void {
  if (useTurns.getState().stopped || useFeed.getState().since !== since) throw new Error("Stopped before its turn.");
}

async function ask(plan: Plan, { model, column, label, ...setting }: Turn, since: number): Promise<number> {
  const { question, kind, group, seed, beside } = plan;
  requireGoingOn(since);
  const { chats } = await loadModel(model);
  requireGoingOn(since);
  await setupWritten();
  const place = chats && beside !== undefined ? { beside } : { alone: true };
  const aside = { kind, group, column, label };
  return (await api.ask({ question, seed, aside, use_setup: true, ...place, ...setting })).id;
}

async function untilEnded(id: number): Promise<void> {
  const read = async (): Promise<boolean> => {
    if (useTurns.getState().stopped) await api.stop(id);
    return (await fetchNow(api.answer(id))).stop !== null;
  };
  await poll(read, Boolean);
}

async function carryOut(plan: Plan): Promise<void> {
  const { answers, since } = useFeed.getState();
  const asked = answersTo(plan, answers);
  for (const turn of plan.turns) {
    try {
      if (turn.column in useTurns.getState().errors) continue;
      await untilEnded(asked[turn.column]?.id ?? (await ask(plan, turn, since)));
    } catch (failure) {
      useTurns.setState(({ errors }) => ({ errors: { ...errors, [turn.column]: messageOf(failure) } }));
    }
  }
  // If this fails, the notice under the header says why.
  await loadModel(plan.home).catch(() => undefined);
  useTurns.setState({ running: false });
}

/** The model in use goes first, and is in use again at the end. */
export async function takeTurns(wanted: Omit<Plan, "home">): Promise<void> {
  if (useTurns.getState().running) return;
  const home = currentModel().source;
  const turns = wanted.turns.toSorted((a, b) => Number(b.model === home) - Number(a.model === home));
  const plan = { ...wanted, turns, home };
  useTurns.setState({ plan, running: true, stopped: false, errors: {} });
  await carryOut(plan);
}

export function stopTurns(): void {
  const { status, answers } = useFeed.getState();
  const { plan, errors } = useTurns.getState();
  useTurns.setState({ stopped: true });
  if (!plan || status.state !== "ready" || !status.switching) return;
  const last = plan.turns.at(-1)?.column ?? 0;
  const goingHome = last in errors || answersTo(plan, answers)[last] !== undefined;
  // The switch may end by itself first, and then there is nothing to cancel.
  if (!goingHome) modelsApi.cancel().catch(() => undefined);
}

async function carryOnAfterReload(): Promise<void> {
  const { plan, running } = useTurns.getState();
  if (!plan || !running) return;
  await untilSetupKnown();
  // In another conversation, as after a restart, all that is left to do is to go back to the first model.
  const askedFirst = plan.turns[0]?.model === plan.home;
  if (askedFirst && !answersTo(plan, useFeed.getState().answers).some(Boolean)) useTurns.setState({ stopped: true });
  await carryOut(plan);
}

void carryOnAfterReload();
