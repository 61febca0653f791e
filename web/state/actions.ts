// Everything that starts an answer or changes which chat is shown. A failure shows on the wall and gives undefined.
import { api, type Place, type Settings, type Turn } from "../api/client";
import { libraryApi } from "../api/library";
import type { Dials } from "../api/types";
import { once } from "../shared/once";
import type { Answer } from "./feed";
import { currentLeashes } from "./lists";
import { goTo, look } from "./looking";
import { takePace } from "./pace";
import { attempt } from "./problem";
import { currentModel, shownOf, untilFeed, useFeed } from "./server";
import { changeSetup, currentSetup, questionFor } from "./setup";
import { latestBelow } from "./tree";

const LEAST_LOOP_PENALTY = 1.2;

type Started = Promise<number | undefined>;

function settings(dials = currentSetup().dials, seed = currentSetup().seed): Settings {
  return { dials, seed, leash: currentLeashes().leash, ...takePace() };
}

async function start(request: () => Promise<{ id: number }>): Started {
  return (await once("start an answer", () => attempt(request())))?.id;
}

const askAfter = (question: string, parent: number | null, how: Settings): Promise<{ id: number }> =>
  api.ask(questionFor(question, parent, currentSetup(), currentModel()), how);

// A client's request has a book of its own, which only a branch keeps. A seed of -1 is a new one.
const askBeside = (answer: Answer, question: string, how: Settings): Promise<{ id: number }> =>
  answer.origin?.from === "client"
    ? api.branch({ answer: answer.id, position: 0 }, {}, { ...how, seed: how.seed ?? -1 })
    : askAfter(question, answer.parent, how);

/** Stops an answer, and waits until it has ended. */
export async function finish(answer: Answer | undefined): Promise<void> {
  if (!answer || answer.ending) return;
  await api.stop(answer.id);
  await untilFeed(({ answers }) => !answers.has(answer.id) || answers.get(answer.id)?.ending);
}

/** Asks at the end of the chat, and gives the new answer's id. An answer that is being written is stopped first. */
export function ask(question: string): Started {
  const last = shownOf(useFeed.getState());
  return start(() => finish(last).then(() => askAfter(question, last?.id ?? null, settings())));
}

/** With no notes taken, and no history unless it is asked `beside` an answer. Several may start at once. */
export async function askAside(question: string, dials: Dials, seed: number, beside?: Answer): Started {
  const setup = currentSetup();
  const aside = { ...setup, book: { ...setup.book, take_notes: false } };
  const asked =
    beside?.origin?.from === "client"
      ? askBeside(beside, question, settings(dials, seed))
      : api.ask(questionFor(question, beside?.parent ?? null, aside, currentModel()), settings(dials, seed));
  return (await attempt(asked))?.id;
}

/** Asks in an answer's place, with its question or another. */
export function askAgain(answer: Answer, question = answer.question): Started {
  return start(() => finish(answer).then(() => askBeside(answer, question, settings())));
}

/** Puts `text` in an answer's place, with the odds that the model gives its tokens. */
export function rewrite(answer: Answer, text: string, ends = currentModel().chats): Started {
  const model = currentModel();
  return start(() =>
    answer.origin?.from === "sillytavern"
      ? api.ask({ ...questionFor(answer.question, answer.parent, currentSetup(), model), text }, settings())
      : api.branch({ answer: answer.id, position: 0 }, { text, ends, goes_on: false }, settings()),
  );
}

export function retryWithPenalty({ question, parent, dials, seed }: Answer): void {
  const repeat_penalty = Math.max(LEAST_LOOP_PENALTY, Math.round(10 * Number(dials.repeat_penalty ?? 1) + 1) / 10);
  void start(() => askAfter(question, parent, settings({ ...dials, repeat_penalty }, seed)));
}

export function branch(place: Place, turn: Turn): Started {
  return start(() => api.branch(place, turn, settings()));
}

export function repeat(answer: Answer): void {
  void once("start an answer", () => attempt(api.repeat(answer.id, takePace())));
}

export function resume(answer: Answer): void {
  void once("start an answer", () => attempt(api.resume(answer.id, takePace())));
}

/** Ends the chat at an answer, or with `onward` at where the chat went last from it. */
export function show(id: number, onward = false): Promise<unknown> {
  const { answers } = useFeed.getState();
  const answer = answers.get(id);
  if (answer) useFeed.setState({ shown: onward ? latestBelow(answers, answer).id : id });
  return Promise.resolve();
}

function mayLeave(): boolean {
  const { problem } = useFeed.getState().storage;
  return !problem || confirm("This conversation could not be saved. Leave it, and lose what is unsaved?");
}

/** Changes to another conversation and waits until it has come. Gives false if the one on the wall stays. */
async function leaveFor(request: () => Promise<unknown>): Promise<boolean> {
  const left = await once("change the conversation", async () => {
    const { since } = useFeed.getState();
    return mayLeave() && attempt(request().then(() => untilFeed((feed) => feed.since !== since)));
  });
  return Boolean(left);
}

/** Starts a new conversation. */
export const clear = (): Promise<boolean> => leaveFor(api.clear);

/** Puts a stored conversation on the wall and goes there, to `answer` if one is given. */
export async function open(conversation: number, answer?: number): Promise<boolean> {
  const opened = await leaveFor(async () => {
    const { newest } = await libraryApi.open(conversation);
    if (newest === null) return;
    const model = currentModel();
    const { book, system, thinking, model: writer, origin } = await api.answer(newest);
    if (model.chats && origin?.from !== "client" && (system !== null || writer.name === model.name || book.play))
      changeSetup({
        book: { ...book, inserts: [] },
        system: system ?? "",
        thinking,
        reading: Boolean(book.play),
      });
  });
  if (!opened) return false;
  await untilFeed((feed) => feed.storage.conversation === conversation);
  if (answer !== undefined) await show(answer, true);
  goTo("chat");
  look({ wanted: answer });
  return true;
}
