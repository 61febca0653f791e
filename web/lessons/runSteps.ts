// Makes a lesson's step happen on the real wall: it sets the dials that the user would, and asks as they would.
import { t } from "@lingui/core/macro";

import { api, type BranchRequest } from "../api/client";
import type { LessonStep } from "../api/lessons";
import { roomApi } from "../api/room";
import { fetchNow } from "../api/transport";
import * as actions from "../state/actions";
import { canRunAgain, type Feed } from "../state/feed";
import { currentRoom, refreshRoom } from "../state/room";
import { currentModel, shownOf, untilFeed, useFeed } from "../state/server";
import { changeSetup, setupWritten } from "../state/setup";
import { bookTable, dialTable } from "../state/tables";
import { borrowModel } from "./lessonModel";
import {
  answerBefore,
  answerOf,
  asksBeside,
  firstStepOf,
  lastAsking,
  modelsOf,
  type Progress,
  questionsOf,
  settingsAt,
} from "./steps";

export interface Run {
  /** How far the lesson has come by now. */
  progress: () => Progress;
  /** Stores the answer that each step has got. */
  record: (answers: Progress["answers"]) => Promise<void>;
  /** Aborted once another step is wanted. */
  signal: AbortSignal;
}

const answersNow = (): Feed["answers"] => useFeed.getState().answers;

/** Waits for the feed, and throws as soon as the run is overtaken. */
async function until({ signal }: Run, test: (feed: Feed) => unknown): Promise<void> {
  signal.throwIfAborted();
  await new Promise((resolve) => {
    signal.addEventListener("abort", resolve);
    void untilFeed((feed) => signal.aborted || test(feed)).then(resolve);
  });
  signal.throwIfAborted();
}

/** A later step may need the notes that are being taken, so they are waited for too. */
async function untilDone(run: Run, id: number): Promise<void> {
  const { since } = useFeed.getState();
  const isDone = ({ answers }: Feed): unknown =>
    answers.get(id)?.ending && ![...answers.values()].some(({ noting }) => noting);
  await until(run, (feed) => feed.since !== since || isDone(feed));
  if (useFeed.getState().since !== since) throw new Error(t`The conversation was left. Press Run again.`);
}

async function applySettingsOf(run: Run, at: number): Promise<void> {
  const { dials, book, system, seed, raw = false, thinking, model } = settingsAt(run.progress().lesson, at);
  await borrowModel(model);
  run.signal.throwIfAborted();
  changeSetup({
    reset: true,
    raw,
    ...(thinking !== undefined && { thinking }),
    ...(seed !== undefined && { seed }),
    dials: { ...dialTable().defaults, ...dials },
    book: { ...bookTable().defaults, ...book },
    ...(system !== undefined && { system }),
  });
  await setupWritten();
  run.signal.throwIfAborted();
}

/** Starts a new conversation, unless the one on the wall is that of the steps from `first`, on this model. */
async function clearFor(run: Run, first: number): Promise<void> {
  const progress = run.progress();
  const { since, answers, notes, storage } = useFeed.getState();
  const ours = progress.answers.flatMap(
    (_, at) => (firstStepOf(progress.lesson, at) === first && answerOf(progress, at, answers)) || [],
  );
  const changesModel = modelsOf(progress.lesson).length > 0;
  if (ours.length > 0 && (changesModel || ours.every((answer) => canRunAgain(answer, currentModel())))) return;
  await run.record([]);
  if (answers.size + notes.size === 0 && storage.conversation === null) return;
  await api.clear();
  await untilFeed((feed) => feed.since !== since);
}

function branchOff(
  run: Run,
  { step, token, ...turn }: NonNullable<LessonStep["branch"]>,
  common: Omit<BranchRequest, "position">,
): Promise<{ id: number }> {
  const trunk = answerOf(run.progress(), step - 1, answersNow());
  if (!trunk) throw new Error(t`Step ${step} has no answer to go on from. Press Run again.`);
  return api.branch({ answer: trunk.id, position: token - 1 }, { ...turn, ...common });
}

/** Asks those of a step's questions that have no answer yet. */
async function askRest(run: Run, at: number): Promise<void> {
  const { lesson } = run.progress();
  const questions = questionsOf(lesson, at);
  const asked = answerOf(run.progress(), at, answersNow());
  const rest = questions.slice(asked ? questions.lastIndexOf(asked.question) + 1 : 0);
  if (asked) await untilDone(run, asked.id);
  if (rest.length > 0) await applySettingsOf(run, at);

  let before = (asked ?? answerBefore(run.progress(), at, answersNow()))?.id;
  for (const question of rest) {
    await actions.finish(shownOf(useFeed.getState()));
    run.signal.throwIfAborted();
    const beside = asksBeside(lesson.steps[at]);
    const raw = Boolean(settingsAt(lesson, at).raw);
    // A vote needs a room, and is not held for a step that quick clicks passed over.
    const paused = Boolean(lesson.steps[at]?.vote) && at === run.progress().at && currentRoom().link !== null;
    const follows = before !== undefined && (beside || (currentModel().chats && !raw)) ? before : undefined;
    const place = follows === undefined ? { alone: true } : beside ? { beside: follows } : { parent: follows };
    const { branch, aside = null } = lesson.steps[at] ?? {};
    const common = { aside, paused, use_setup: true, leash: (await fetchNow(api.leash())).usual };
    const { id } = await (branch ? branchOff(run, branch, common) : api.ask({ question, ...place, raw, ...common }));
    // Later steps were built on the answers that this one replaces, so theirs are forgotten.
    const { answers } = run.progress();
    await run.record([...Array.from({ length: at }, (_, step) => answers[step] ?? null), id]);
    await (paused ? roomApi.openVote(id).then(refreshRoom) : untilDone(run, id));
    before = id;
  }
}

/** Brings step `at` about. Earlier steps that quick clicks passed over are made up, since it builds on them. */
export async function runUpTo(run: Run, at: number): Promise<void> {
  const { lesson } = run.progress();
  const first = firstStepOf(lesson, at);
  await borrowModel(settingsAt(lesson, at).model);
  await clearFor(run, first);
  for (let step = first; step <= at; ++step) await askRest(run, step);
  await applySettingsOf(run, at);
  const subject = answerOf(run.progress(), lastAsking(lesson, at), answersNow());
  if (subject) await actions.show(subject.id);
}
