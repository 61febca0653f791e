import { create } from "zustand";

import { api, messageOf } from "../api/client";
import { modelsApi } from "../api/models";
import type { Model, WholeAnswer } from "../api/types";
import { useFeed, useModel } from "../state/server";
import { currentSetup } from "../state/setup";
import { nextGroup } from "../state/tree";

const LOOK_EVERY_MS = 200;

export interface Lap {
  name: string;
  answer?: WholeAnswer;
  error?: string;
}

export interface Race {
  laps: Lap[];
  running: boolean;
  run: (question: string, names: string[]) => Promise<void>;
  stop: () => void;
}

async function until<Value>(read: () => Promise<Value>, done: (value: Value) => boolean): Promise<Value> {
  for (;;) {
    const value = await read();
    if (done(value)) return value;
    await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));
  }
}

async function load(name: string): Promise<Model> {
  const before = await modelsApi.status();
  if (before.state === "ready" && before.model.source === name) return before.model;
  await modelsApi.switchTo({ name });
  const status = await until(modelsApi.status, (now) =>
    now.state === "ready" ? !now.switching : now.state === "failed",
  );
  if (status.state !== "ready" || status.error) throw new Error(status.error);
  return status.model;
}

const useLaps = create(() => ({ laps: [] as Lap[], running: false }));
const stopped = { current: false };

/** One question to several models. They take turns, so that each has the whole machine and is warmed up. */
export function useRace(): Race {
  const model = useModel();
  const { laps, running } = useLaps();

  async function lap(question: string, name: string, seed: number, show: (lap: Lap) => void): Promise<void> {
    await load(name);
    const aside = { kind: "models", group: nextGroup(useFeed.getState().answers), column: 0, label: name } as const;
    const { id } = await api.ask({ question, seed, aside, alone: true, use_setup: true });
    await until(
      async () => {
        if (stopped.current) await api.stop(id);
        const answer = await api.answer(id);
        show({ name, answer });
        return answer;
      },
      ({ stop }) => stop !== null,
    );
  }

  return {
    laps,
    running,
    stop() {
      stopped.current = true;
      void modelsApi.cancel().catch(() => undefined);
    },
    async run(question, names) {
      stopped.current = false;
      useLaps.setState({ running: true });
      const order = names.toSorted((a, b) => Number(b === model.source) - Number(a === model.source));
      useLaps.setState({ laps: order.map((name) => ({ name })) });
      const seed = currentSetup().seed ?? Math.floor(Math.random() * 1e6);
      for (const [index, name] of order.entries()) {
        const show = (result: Lap): void => useLaps.setState((before) => ({ laps: before.laps.with(index, result) }));
        if (stopped.current as boolean) show({ name, error: "Stopped before its turn." });
        else
          await lap(question, name, seed, show).catch((failure: unknown) => show({ name, error: messageOf(failure) }));
      }
      await load(model.source).catch(() => undefined); // The wall's own line says why, if this fails.
      useLaps.setState({ running: false });
    },
  };
}
