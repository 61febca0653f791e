// Turns the wall, as it is, into a step of a lesson. The step stores the address. Each answer that the address is
// about gets a step that asks for it, and all of those but the last are silent.
import { t } from "@lingui/core/macro";
import { create } from "zustand";
import { createJSONStorage, persist } from "zustand/middleware";

import { api } from "../api/client";
import { type FileStep, lessonApi } from "../api/lessons";
import { fetchNow } from "../api/transport";
import type { WholeAnswer } from "../api/types";
import { formatAddress, renumbered } from "../state/address";
import { type Answer, canRunAgain, type Feed, plainIdentity } from "../state/feed";
import { changingLists } from "../state/lists";
import { isOnStage, useLooking } from "../state/looking";
import { dialsToRepeat, portableAddress, whatStaysBehind } from "../state/portable";
import { currentModel, onNewModel, onWallOf, useFeed } from "../state/server";
import { experimentOf, inChat } from "../state/tree";
import { spokenSteps } from "./steps";

interface Recording {
  title?: string | undefined;
  steps?: number | undefined;
  /** The model in use at the start. A lesson names a model only where it leaves that one. */
  home?: string;
  /** How to load each variant that has been in use meanwhile, by its identity. */
  sources: Record<string, string>;
  /** The conversation that the last steps were about, the step that asks for each of its answers, and its end. */
  chat?: { since: number; stepOf: Record<number, number>; end: number | undefined } | undefined;
}

export const useRecording = create<Recording>()(
  persist((): Recording => ({ sources: {} }), {
    name: "lesson being made",
    storage: createJSONStorage(() => sessionStorage),
  }),
);

onNewModel(({ identity, source }) =>
  useRecording.setState(({ sources }) => ({ sources: { ...sources, [identity]: source } })),
);

export function startRecording(title: string): void {
  useRecording.setState({ title, steps: undefined, home: currentModel().source, chat: undefined });
}

export function stopRecording(): void {
  useRecording.setState({ title: undefined });
}

/** The answers on screen and those that they build on, oldest first. Other tries stay out of the lesson. */
function answersOnScreen(feed: Feed): Answer[] {
  const { answers } = feed;
  const address = useLooking.getState();
  const needed = new Set<Answer | undefined>(address.view === "models" ? experimentOf(answers, "models") : []);
  if (isOnStage(address.view)) {
    needed.add(onWallOf(feed));
    renumbered(address, (id) => (needed.add(answers.get(id)), id));
    const typed = address.tab === "whole" ? experimentOf(answers, "score") : [];
    const listed =
      address.view === "compare" ? experimentOf(answers, "dials") : address.view === "branches" ? inChat(answers) : [];
    for (const answer of [...typed, ...listed]) needed.add(answer);
  }
  for (const answer of needed)
    needed.add(answers.get(answer?.parent ?? -1)).add(answers.get(answer?.fork?.answer ?? -1));
  return [...needed].filter((answer) => answer !== undefined).toSorted((a, b) => a.id - b.id);
}

function modelField(source: string): string {
  return source === useRecording.getState().home ? "" : source;
}

function sourceOf(answer: Answer): string {
  const model = currentModel();
  if (canRunAgain(answer, model)) return model.source;
  const source = useRecording.getState().sources[plainIdentity(answer)];
  if (source && source !== model.source) return source;
  throw new Error(t`A step cannot load the variant that answered “${answer.question}”. Ask it again first.`);
}

/** The tokens that were picked or typed by hand where an answer parts from its trunk. */
function branchOf({ fork, tokens, stop }: WholeAnswer, stepOf: Record<number, number>): Pick<FileStep, "branch"> {
  if (!fork) return {};
  const rest = tokens.slice(fork.position);
  const firstOwn = rest.findIndex(({ picked_by }) => picked_by !== "hand");
  const given = firstOwn < 0 ? rest : rest.slice(0, firstOwn);
  const text = given.map(({ adds }) => adds).join("");
  const [step, token] = [stepOf[fork.answer] ?? 0, fork.position + 1];
  return { branch: { step, token, text, ends: firstOwn < 0 && stop === "end", goes_on: firstOwn >= 0 } };
}

async function stepAsking(answer: Answer, stepOf: Record<number, number>): Promise<Omit<FileStep, "say">> {
  const whole = await fetchNow(api.answer(answer.id));
  const behind = whatStaysBehind(whole);
  if (behind) throw new Error(t`A lesson's step cannot hold ${behind}.`);
  if (whole.stop === null) throw new Error(t`Wait until the answer has ended, or stop it.`);
  const { question, seed, system, raw, thinking, parent, aside, book } = whole;
  const { context, answer_room, take_notes, send_notes, notes_budget } = book;
  return {
    ask: [question],
    follows: stepOf[parent ?? -1] ?? 0,
    model: modelField(sourceOf(answer)),
    ...{ dials: dialsToRepeat(whole), seed, system: system ?? "", raw, thinking },
    book: { context, answer_room, take_notes, send_notes, notes_budget },
    ...branchOf(whole, stepOf),
    ...(aside && aside.kind !== "prompt" && { aside }),
  };
}

export async function addStep(say: string): Promise<void> {
  const { title = "", chat } = useRecording.getState();
  const feed = useFeed.getState();
  const before = chat?.since === feed.since ? chat : undefined;
  const earlier = (await fetchNow(lessonApi.list())).lessons.find((lesson) => lesson.title === title)?.steps ?? [];
  const stepOf = { ...before?.stepOf };
  const fresh = answersOnScreen(feed).filter(({ id }) => !(id in stepOf));
  const steps: Omit<FileStep, "say">[] = [];
  let end = before?.end;
  for (const answer of fresh) {
    const step = await stepAsking(answer, stepOf);
    // Another answer to the last step's question stands beside that one.
    const rival =
      answer === fresh.at(-1) && !step.aside && end === before?.end ? feed.answers.get(end ?? -1) : undefined;
    if (rival?.parent === answer.parent) Object.assign(step, { beside: true, follows: stepOf[rival.id] });
    stepOf[answer.id] = earlier.length + steps.push(step);
    if (!step.aside) end = answer.id;
  }

  const onStage = isOnStage(useLooking.getState().view);
  const shown = onStage ? onWallOf(feed)?.id : end;
  const model = modelField(currentModel().source);
  if (steps.at(-1)?.model !== model || shown !== end)
    steps.push({ model, ...(shown !== end && { follows: stepOf[shown ?? -1] ?? 0 }) });
  const begins = !before && (onStage || fresh.length > 0);
  const open = formatAddress(portableAddress((id) => stepOf[id] ?? 0));
  const added = steps.map((step, at) => ({
    say,
    ...(at === 0 && begins && { new: true }),
    ...step,
    ...(at + 1 < steps.length ? { silent: true } : { open }),
  }));
  await changingLists(lessonApi.addStep(title, added));
  useRecording.setState({
    steps: spokenSteps({ steps: earlier }).length + 1,
    ...((before || begins) && { chat: { since: feed.since, stepOf, end: shown } }),
  });
}
