// Turns the wall, as it is, into a step of a lesson.
import { create } from "zustand";
import { createJSONStorage, persist } from "zustand/middleware";

import { api } from "../api/client";
import { type FileStep, lessonApi } from "../api/lessons";
import { formatAddress } from "../state/address";
import { useLooking } from "../state/looking";
import { currentModel, onWallOf, useFeed } from "../state/server";
import { currentSetup } from "../state/setup";
import { pathTo } from "../state/tree";

interface Recording {
  title?: string | undefined;
  steps?: number | undefined;
  /** The model in use at the start. A lesson names a model only where it leaves that one. */
  home?: string;
  model?: string;
  /** The answer that the last step showed. */
  last?: { since: number; id: number } | undefined;
}

export const useRecording = create<Recording>()(
  persist(() => ({}), { name: "lesson being made", storage: createJSONStorage(() => sessionStorage) }),
);

export function startRecording(title: string): void {
  const { source } = currentModel();
  useRecording.setState({ title, steps: undefined, home: source, model: source, last: undefined });
}

export function stopRecording(): void {
  useRecording.setState({ title: undefined });
}

/** The questions that lead from the last step's answer to the one on the wall, with the settings that wrote it. */
async function asking(last: Recording["last"]): Promise<Partial<FileStep>> {
  const feed = useFeed.getState();
  const shown = onWallOf(feed);
  const before = last?.since === feed.since ? feed.answers.get(last.id) : undefined;
  if (!shown || shown === before) return {};
  const { dials, seed, system, question, parent } = await api.answer(shown.id);
  const settings = { dials, seed, system: system ?? "", raw: currentSetup().raw };
  const path = pathTo(feed.answers, shown);
  if (before?.parent === parent) return { ...settings, ask: [question], beside: true };
  const from = before ? path.indexOf(before) + 1 : 0;
  return { ...settings, ask: path.slice(from).map((answer) => answer.question), ...(from === 0 && { new: true }) };
}

export async function addStep(say: string): Promise<number> {
  const { title = "", home, model, last } = useRecording.getState();
  const { view = "chat", section, tab, pinned } = useLooking.getState();
  const feed = useFeed.getState();
  const { source } = currentModel();
  const step: FileStep = {
    say,
    ...(source !== model && { model: source === home ? "" : source }),
    ...(view === "labs"
      ? { open: location.hash.slice(1) }
      : {
          ...(await asking(last)),
          ...(view !== "chat" && { open: formatAddress({ view, section, tab, pinned: undefined }).slice(1) }),
          show: tab === "without" ? "why" : tab,
          ...(pinned && { token: pinned.position + 1 }),
        }),
  };
  const { steps } = await lessonApi.addStep(title, step);
  const shown = view === "labs" ? undefined : onWallOf(feed);
  useRecording.setState({ steps, model: source, ...(shown && { last: { since: feed.since, id: shown.id } }) });
  return steps;
}
