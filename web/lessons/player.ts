// The lesson in play. The server keeps its step, so every tab shows it; the tab that was clicked runs the step.
import { create } from "zustand";

import { api } from "../api/client";
import { type Lesson, lessonApi, type LessonInPlay, type LessonStep } from "../api/lessons";
import { messageOf } from "../api/messageOf";
import { roomApi } from "../api/room";
import { fetchNow } from "../api/transport";
import { useSource } from "../findings/source";
import { asWritten } from "../language/sentences";
import * as actions from "../state/actions";
import { formatAddress, parseAddress, START } from "../state/address";
import { goTo, isOnStage, openAddress, useLooking } from "../state/looking";
import { once } from "../state/once";
import { attempt } from "../state/problem";
import { actOnRoom, currentRoom } from "../state/room";
import { shownOf, untilFeed, useFeed } from "../state/server";
import { setupWritten, untilSetupKnown } from "../state/setup";
import { keep, recall } from "../device/storage";
import {
  awaitsPrediction,
  fetchDone,
  handInPrediction,
  handInResult,
  type Homework,
  isExercise,
  isHomework,
} from "./homework";
import { borrowModel, rememberOwnModel } from "./lessonModel";
import { runUpTo } from "./runSteps";
import { addressOf, answerOf, type Progress, spokenSteps, subjectOf } from "./steps";

export interface Playing extends Homework {
  /** It interrupts another lesson, which goes on afterwards. */
  detour?: boolean;
  /** This tab is running the step. */
  busy: boolean;
  error?: string | undefined;
  showsFallback?: boolean;
}

export const useLesson = create<{ playing: Playing | undefined }>(() => ({ playing: undefined }));

// The mark outlives a reload of the tab, so that a step which the reload cut short is finished.
const RUNNING = "lesson-step-running";
const LEFT_AT = "address before a question";

// Steps run one after another, so that quick clicks cannot cross.
let queue: Promise<unknown> = Promise.resolve();
let latest = new AbortController();
// What this tab last told the server. Any other news of the lesson comes from elsewhere.
let told: string | undefined;

const asText = (lesson: LessonInPlay | null | undefined): string =>
  JSON.stringify(lesson ? [lesson.name, lesson.step, lesson.answers] : null);

export function changePlaying(change: Partial<Playing>): void {
  useLesson.setState(({ playing }) => ({ playing: playing && { ...playing, ...change } }));
}

/** The stored answer that stands in for the live wall, if one does. */
export function fallbackOf({ playing }: { playing: Playing | undefined }): LessonStep["fallback"] {
  return playing?.showsFallback ? playing.lesson.steps[playing.at]?.fallback : undefined;
}

function overtake(): AbortSignal {
  latest.abort();
  latest = new AbortController();
  keep("sessionStorage", RUNNING, "");
  return latest.signal;
}

/** Tells the server, and waits for its echo, so that an old echo is never taken for another tab's news. */
async function tell(lesson: LessonInPlay | null, detour = false): Promise<void> {
  const before = useFeed.getState().lesson;
  told = asText(lesson);
  if (told === asText(before)) return;
  await (lesson ? lessonApi.play({ ...lesson, detour }) : lessonApi.end());
  await untilFeed((feed) => feed.lesson !== before);
}

function showViewOf(progress: Homework): void {
  // The address would give the result away.
  if (awaitsPrediction(progress)) return;
  const { lesson, at } = progress;
  const address = addressOf(lesson.steps[at]);
  // The panel is turned once the step's answers have come.
  const { view, section, details } = address;
  openAddress(isOnStage(view) ? { ...START, view, details, section: view === "book" ? undefined : section } : address);
}

/** `prepare` runs first, once the step before has let go. */
function play(start: Omit<Playing, "busy">, prepare?: () => Promise<unknown>): void {
  const signal = overtake();
  keep("sessionStorage", RUNNING, "true");
  useLesson.setState({ playing: { ...start, busy: true, error: undefined, showsFallback: false } });

  const progress = (): Progress => useLesson.getState().playing ?? start;
  async function record(answers: Progress["answers"]): Promise<void> {
    const { playing } = useLesson.getState();
    if (playing?.lesson.name !== start.lesson.name) return;
    changePlaying({ answers });
    await tell({ name: playing.lesson.name, step: playing.at, answers }, playing.detour);
  }
  async function run(): Promise<void> {
    await prepare?.();
    signal.throwIfAborted();
    // The server remembers the presenter's set-up when it first hears of the lesson.
    await setupWritten();
    await record(progress().answers);
    const done = await fetchDone(start.lesson);
    signal.throwIfAborted();
    changePlaying({ done });
    if (awaitsPrediction({ ...start, done })) return;
    if (awaitsPrediction(start)) showViewOf({ ...start, done });
    await runUpTo({ progress, record, signal }, start.at);
  }
  queue = queue
    .then(run)
    .then(() => undefined, messageOf)
    .then((error) => {
      if (signal.aborted) return;
      // A reload makes the request that is under way fail, just before the page goes.
      if (error === undefined) keep("sessionStorage", RUNNING, "");
      changePlaying({ busy: false, error });
    });
}

async function stopWriting(): Promise<void> {
  if (currentRoom().vote) await roomApi.closeVote();
  await actions.finish(shownOf(useFeed.getState()));
}

export function startLesson(lesson: Lesson, detour = false): void {
  if (!actions.mayLeave()) return;
  if (!useLesson.getState().playing) rememberOwnModel();
  const start = { lesson, at: spokenSteps(lesson)[0] ?? 0, answers: [], detour };
  if (!detour) keep("sessionStorage", LEFT_AT, "");
  // A run of this same lesson that is overtaken may still record an answer.
  const forgetAnswers = (): Promise<void> => Promise.resolve(changePlaying({ answers: [] }));
  void once("start a lesson", () => Promise.resolve(play(start, forgetAnswers)));
  showViewOf(start);
}

/** Answers a question from the room. When that is done, the wall is as it is now, in the same lesson if one plays. */
export function startDetour(lesson: Lesson): void {
  if (!recall("sessionStorage", LEFT_AT)) keep("sessionStorage", LEFT_AT, `#${formatAddress(useLooking.getState())}`);
  // One question after another does not pile up.
  const talks = useLesson.getState().playing?.lesson.asked_as === "" || useFeed.getState().lesson?.back !== undefined;
  const leftAt = recall("sessionStorage", LEFT_AT);
  startLesson(lesson, talks);
  keep("sessionStorage", LEFT_AT, leftAt);
}

function returnFromDetour(): void {
  const leftAt = recall("sessionStorage", LEFT_AT);
  keep("sessionStorage", LEFT_AT, "");
  if (leftAt) openAddress(parseAddress(leftAt));
}

/** The server brings the presenter's own set-up and chat back, or the lesson that this one interrupted. */
export async function endLesson(): Promise<void> {
  overtake();
  useLesson.setState({ playing: undefined });
  queue = queue.then(() =>
    attempt(
      setupWritten()
        .then(stopWriting)
        .then(() => borrowModel(undefined))
        // The interrupted step is brought about again, as after a reload.
        .then(() => useFeed.getState().lesson?.back && keep("sessionStorage", RUNNING, "true"))
        .then(() => tell(null))
        .then(returnFromDetour),
    ),
  );
  await queue;
}

export async function predict(prediction: string): Promise<void> {
  const { playing } = useLesson.getState();
  if (!playing) return;
  await queue;
  changePlaying({ done: await handInPrediction(playing, prediction) });
  turn(0);
}

/** A homework's step goes into the report when the student leaves it. If that fails, the step stays. */
function afterHandingIn(act: () => void): void {
  const { playing } = useLesson.getState();
  if (!playing || !isExercise(playing.lesson.steps[playing.at]) || awaitsPrediction(playing)) return act();
  void once("hand in a step", async () => {
    await queue;
    changePlaying({ busy: true });
    try {
      changePlaying({ done: await handInResult(playing) });
      act();
    } catch (failure) {
      changePlaying({ busy: false, error: messageOf(failure) });
    }
  });
}

/** Ends the lesson. After a homework, its report is shown. */
function finish(): void {
  const { playing } = useLesson.getState();
  const report = playing && isHomework(playing.lesson) ? useFeed.getState().lesson?.report : undefined;
  void endLesson().then(() => report !== undefined && goTo("report", String(report)));
}

/** A step that has failed must not keep the student in the lesson. */
export const leaveLesson = (): void => (useLesson.getState().playing?.error ? finish() : afterHandingIn(finish));

/** Goes a step on or back, or with 0 runs this step again. Past the last step, the lesson ends. */
export function turnLesson(by: 1 | 0 | -1): void {
  const { playing } = useLesson.getState();
  if (by === 0) turn(by);
  else if (by === -1 || !playing || !awaitsPrediction(playing)) afterHandingIn(() => turn(by));
}

function turn(by: 1 | 0 | -1): void {
  const { playing } = useLesson.getState();
  if (!playing) return;
  const spoken = spokenSteps(playing.lesson);
  const place = spoken.indexOf(playing.at) + by;
  if (place < 0) return changePlaying({ busy: playing.busy && !isExercise(playing.lesson.steps[playing.at]) });
  // In a vote, a clicker's first click shows the result, and its second lets the model write.
  const { vote } = currentRoom();
  if (by === 1 && vote?.revealed === false) return actOnRoom("reveal the vote", roomApi.revealVote);
  if (by === 1 && vote)
    return actOnRoom("end the vote", () => api.setPace(vote.answer, { paused: false, delay_ms: 0 }));
  const at = spoken[place];
  if (at === undefined) return finish();

  // An answer that the presenter got with Ask again is the one that later steps build on.
  const feed = useFeed.getState();
  const { askedAt, answer } = subjectOf(playing, feed.answers, shownOf(feed));
  const retried = answer && answer.id !== playing.answers[askedAt];
  const answers = retried ? [...playing.answers.slice(0, askedAt), answer.id] : playing.answers;

  play({ ...playing, at, answers }, async () => {
    await stopWriting();
    const now = useLesson.getState().playing;
    const cutShort = now && answerOf(now, at, useFeed.getState().answers)?.ending?.stop === "stopped";
    if (now?.at === at && (by === 0 || cutShort)) changePlaying({ answers: now.answers.slice(0, at) });
  });
  showViewOf({ ...playing, at });
}

/** Takes up what the server says of the lesson: after a reload, or when another tab has moved it. */
async function follow(inPlay: LessonInPlay | null | undefined): Promise<void> {
  const wasRunning = recall("sessionStorage", RUNNING) !== "" && !useLesson.getState().playing;
  const signal = overtake();
  told = undefined;
  if (!inPlay) return useLesson.setState({ playing: undefined });

  const before = useLesson.getState().playing;
  const lesson =
    before?.lesson.name === inPlay.name
      ? before.lesson
      : (await fetchNow(lessonApi.list())).lessons.find(({ name }) => name === inPlay.name);
  await untilSetupKnown();
  const done = lesson ? await fetchDone(lesson) : {};
  if (signal.aborted) return;
  // The lesson's file may have been deleted or shortened since it began.
  if (!lesson?.steps[inPlay.step]) return endLesson();
  const progress = { lesson, at: inPlay.step, answers: inPlay.answers, done };
  if (wasRunning) play(progress);
  else useLesson.setState({ playing: { ...progress, busy: false } });
  if (before && (before.at !== progress.at || before.lesson !== lesson)) showViewOf(progress);
}

useLesson.subscribe(({ playing }) =>
  useSource.setState({ lessonTitle: playing ? asWritten(playing.lesson.title) : null }),
);

useFeed.subscribe(({ lesson }, before) => {
  if (asText(lesson) !== asText(before.lesson) && asText(lesson) !== told) void attempt(follow(lesson));
});
