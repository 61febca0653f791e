// Everything that starts an answer or changes which chat is shown. A failure shows on the wall and gives undefined.
import { t } from "@lingui/core/macro";

import { api, type AskRequest, type Place, type Turn } from "../api/client";
import type { ModelEdits } from "../api/inside";
import { libraryApi } from "../api/library";
import type { Aside, Dials, Pace } from "../api/types";
import { once } from "./once";
import type { Answer } from "./feed";
import { goTo, look } from "./looking";
import { takePace } from "./pace";
import { attempt } from "./problem";
import { currentModel, onWallOf, shownOf, untilFeed, useFeed } from "./server";
import { currentSetup, setupWritten } from "./setup";
import { nextGroup } from "./tree";

const LEAST_LOOP_PENALTY = 1.2;
const STARTING = "start an answer";

/** The new answer's id, once it is in the feed. */
type Started = Promise<number | undefined>;

async function arrival(request: () => Promise<{ id: number }>): Promise<number> {
  await setupWritten();
  const { since } = useFeed.getState();
  const { id } = await request();
  await untilFeed((feed) => feed.answers.has(id) || feed.since !== since);
  return id;
}

/** `replaced` and what follows it are stopped first, since nobody could see or stop them behind the new answer. */
function start(replaced: Answer | undefined, request: () => Promise<{ id: number }>): Started {
  const last = replaced && !replaced.aside ? shownOf(useFeed.getState()) : undefined;
  const hidden = last?.id === replaced?.id ? [replaced] : [replaced, last];
  return once(STARTING, () => attempt(Promise.all(hidden.map(finish)).then(() => arrival(request))));
}

const askWithSetup = (request: AskRequest): Promise<{ id: number }> =>
  api.ask({ use_setup: true, ...takePace(), ...request });

/** Stops an answer, and waits until it has ended. */
export async function finish(answer: Answer | undefined): Promise<void> {
  if (!answer || answer.ending) return;
  await api.stop(answer.id);
  await untilFeed(({ answers }) => !answers.has(answer.id) || answers.get(answer.id)?.ending);
}

/** Asks at the end of the chat. */
export function ask(question: string): Started {
  return start(onWallOf(useFeed.getState()), () => askWithSetup({ question }));
}

/** Asks in an answer's place, with its question or another. */
export function askAgain(answer: Answer, question?: string): Started {
  // A client's raw prompt stays raw. The wall's own questions follow its switch.
  const raw = answer.origin?.from === "client" || currentSetup().raw ? null : false;
  return start(answer, () => askWithSetup({ beside: answer.id, raw, ...(question !== undefined && { question }) }));
}

interface Experiment {
  question: string;
  aside: Aside;
  dials?: Dials | undefined;
  system?: string | null;
  seed?: number | undefined;
  /** The id of an answer whose history it gets. Otherwise it gets none. */
  beside?: number | undefined;
  /** All the columns of an experiment start at one pace. */
  pace?: Pace;
}

/** Asks without moving the chat. Several may start at once, so the caller guards against asking twice. */
export function askAside({ question, aside, dials, system = null, seed, beside, pace }: Experiment): Started {
  const place = beside === undefined ? { alone: true } : { beside };
  return attempt(
    arrival(() =>
      askWithSetup({ question, aside, system, dials: dials ?? null, seed: seed ?? null, ...place, ...pace }),
    ),
  );
}

/** Puts `text` in an answer's place in the chat, with the odds that the model gives its tokens. */
export function rewrite(answer: Answer, text: string): Started {
  if (answer.origin?.from === "sillytavern") return start(answer, () => askWithSetup({ beside: answer.id, text }));
  return branch({ answer: answer.id, position: 0 }, { text, ends: currentModel().chats, goes_on: false });
}

/** Gets the odds of `text` as the answer to the same book, and with `ends` of stopping there. The chat stays. */
export function score(answer: Answer, text: string, ends: boolean): Started {
  const aside: Aside = { kind: "score", group: nextGroup(useFeed.getState().answers), column: 0, label: "" };
  const request = { text, ends, goes_on: false, use_setup: true, aside };
  return start(undefined, () => api.branch({ answer: answer.id, position: 0 }, request));
}

export function retryWithPenalty(answer: Answer): void {
  const { id, seed, aside } = answer;
  const raised = Math.round(10 * Number(answer.dials.repeat_penalty ?? 1) + 1) / 10;
  const dials = { ...answer.dials, repeat_penalty: Math.max(LEAST_LOOP_PENALTY, raised) };
  void start(answer, () => askWithSetup({ beside: id, dials, seed, aside }));
}

/** Goes on from a token with others. In a column of an experiment, the branch keeps that column's dials. */
export function branch({ answer, position }: Place, turn: Turn): Started {
  const trunk = useFeed.getState().answers.get(answer);
  const use_setup = !trunk?.aside || trunk.aside.kind === "prompt";
  return start(trunk, () => api.branch({ answer, position }, { ...turn, use_setup, ...takePace() }));
}

export function repeat(answer: Answer): void {
  void start(answer, () => api.repeat(answer.id, takePace()));
}

/** Writes an answer again under other edits, with its book, dials and seed. The chat stays. */
export function repeatWith(answer: Answer, edits: ModelEdits): void {
  const aside: Aside = { kind: "edits", group: nextGroup(useFeed.getState().answers), column: 0, label: "" };
  void start(undefined, () => api.repeat(answer.id, { edits, aside }));
}

export function resume(answer: Answer): void {
  void once(STARTING, () => attempt(api.resume(answer.id, takePace())));
}

/** Ends the chat at an answer, or with `onward` where the chat went last from it. An experiment's answer is kept. */
export async function show(id: number, onward = false): Promise<void> {
  const before = useFeed.getState().shown;
  const reply = await attempt(api.show(id, onward));
  if (reply) await untilFeed(({ shown }) => shown === reply.shown || shown !== before);
}

export function mayLeave(): boolean {
  const { problem } = useFeed.getState().storage;
  return !problem || confirm(t`This conversation could not be saved. Leave it, and lose what is unsaved?`);
}

/** Changes to another conversation and waits until it has come. Gives false if the one on the wall stays. */
async function leaveFor(request: () => Promise<unknown>): Promise<boolean> {
  const change = async (): Promise<boolean> => {
    await setupWritten();
    await request();
    return true;
  };
  return (await once("change the conversation", async () => mayLeave() && attempt(change()))) === true;
}

/** Starts a new conversation. */
export function clear(): Promise<boolean> {
  return leaveFor(async () => {
    const { since } = useFeed.getState();
    await api.clear();
    await untilFeed((feed) => feed.since !== since);
  });
}

/** Puts a stored conversation on the wall and goes there, to `answer` if one is given. */
export async function open(conversation: number, answer?: number): Promise<boolean> {
  const opened = await leaveFor(async () => {
    const { shown } = await libraryApi.open(conversation, answer);
    await untilFeed((feed) => feed.storage.conversation === conversation && (feed.shown ?? null) === shown);
  });
  if (!opened) return false;
  goTo("chat");
  look({ wanted: answer });
  return true;
}
