import type { Note, Probe } from "../api/book";
import type { StudyProgress } from "../api/inside";
import type { LessonInPlay } from "../api/lessons";
import type { Comparison } from "../api/models";
import type { Vote } from "../api/room";
import type { SetupState } from "../api/setup";
import type {
  AnswerHead,
  ConversationOutline,
  Ending,
  Model,
  Pace,
  Prefill,
  Status,
  Storage,
  Summary,
  Tally,
  Timing,
  Token,
  WallEvent,
  WholeAnswer,
} from "../api/types";
import type { WhyProgress } from "../api/why";

export interface Answer extends AnswerHead {
  /** Fewer than `length` while some are still in the store. */
  tokens: Token[];
  /** Only its outline has come, with just the dials that were changed. */
  outline?: boolean;
  pace: Pace;
  reading?: Prefill | undefined;
  timing?: Timing | undefined;
  ending?: Ending | undefined;
  summary?: Summary | undefined;
  noting?: boolean;
}

export type Answers = ReadonlyMap<number, Answer>;

/** All that the server has told us. It is its events, folded in order, and the stored answers that we asked for. */
export interface Feed {
  lastNumber: number;
  /** The number of the event that began this conversation. Another one's answers may have the same ids. */
  since: number;
  status: Status;
  blank: boolean;
  storage: Storage;
  answers: Answers;
  /** The identities of the variants that wrote them. */
  variants: ReadonlySet<string>;
  notes: ReadonlyMap<number, Note>;
  /** The number of the last event that changed them. */
  notesChanged?: number;
  newest?: number | undefined;
  /** The answer at the end of the chat. */
  shown?: number | undefined;
  setup?: SetupState | undefined;
  lesson?: LessonInPlay | null | undefined;
  /** Unset until a vote opens or closes. Its count of voters is only that of the moment. */
  vote?: Vote | null | undefined;
  tally?: Tally;
  probe?: Probe;
  comparison?: Comparison;
  /** The number of the last event that changed the table of cases. */
  casesChanged?: number;
  why?: WhyProgress;
  study?: StudyProgress;
}

export const EMPTY_FEED: Feed = {
  lastNumber: 0,
  since: 0,
  status: { state: "starting" },
  blank: false,
  storage: { conversation: null, title: "", problem: null },
  answers: new Map(),
  variants: new Set(),
  notes: new Map(),
};

const STILL: Pace = { paused: false, delay_ms: 0 };

export function answersIn(conversation: ConversationOutline): Map<number, Answer> {
  return new Map(
    conversation.answers.map(({ ending, ...head }) => [
      head.id,
      { ...head, tokens: [], outline: true, pace: STILL, ending: ending ?? undefined, timing: ending?.timing },
    ]),
  );
}

export function answerFrom(whole: WholeAnswer): Answer {
  return { ...whole, pace: STILL, ending: whole.stop ? whole : undefined };
}

/** What drawing an answer takes. A viewer is sent no more. */
export type Drawn = Pick<Answer, "id" | "parent" | "prefill" | "tokens" | "length" | "outline"> & {
  ending?: Pick<Ending, "text" | "loop"> | undefined;
};

/** The identity of the model that has to be loaded for an answer. Its edits are laid over that one. */
export const plainIdentity = ({ model }: Pick<Answer, "model">): string => model.plain_identity ?? model.identity;

/** Whether the loaded model is the one that wrote an answer, and so can run its tokens again. */
export function canRunAgain(answer: Answer, model: Model): boolean {
  return [model.identity, model.identity_by_name].includes(plainIdentity(answer));
}

/** Whether an answer could be taken for the work of another variant, and so has to name its own. */
export const needsItsVariantNamed = ({ variants }: Feed, answer: Answer, model: Model): boolean =>
  variants.size > 1 || !canRunAgain(answer, model);

export function isWhole(answer: Drawn): boolean {
  return !answer.outline && answer.tokens.length >= answer.length;
}

/** Events may have overtaken `whole`, so it gives only what they lack. */
export function fillIn(answers: Answers, whole: WholeAnswer): Answers {
  const known = answers.get(whole.id);
  if (!known || isWhole(known)) return answers;
  const tokens = whole.tokens.length > known.tokens.length ? whole.tokens : known.tokens;
  const summary = known.summary ?? (known.ending && whole.summary);
  return new Map(answers).set(whole.id, { ...known, outline: false, tokens, dials: whole.dials, summary });
}

export function applyEvents(before: Feed, events: readonly WallEvent[]): Feed {
  let answers = new Map(before.answers);
  let feed: Feed = { ...before, answers };
  // Each is copied once for the whole batch, so that catching up takes linear time.
  const copied = new Set<number>();
  const editable = (id: number): Answer | undefined => {
    const answer = answers.get(id);
    if (answer && !copied.has(id)) answers.set(id, { ...answer, tokens: [...answer.tokens] });
    copied.add(id);
    return answers.get(id);
  };
  const notes = (): Map<number, Note> => {
    if (feed.notes === before.notes) feed.notes = new Map(feed.notes);
    feed.notesChanged = feed.lastNumber;
    return feed.notes as Map<number, Note>;
  };

  for (const event of events) {
    if (event.number <= feed.lastNumber) continue;
    feed.lastNumber = event.number;
    if (event.type === "model") {
      feed.status = event.status;
    } else if (event.type === "blank") {
      feed.blank = event.blank;
    } else if (event.type === "setup") {
      feed.setup = event.setup;
    } else if (event.type === "shown") {
      feed.shown = event.shown ?? undefined;
    } else if (event.type === "lesson") {
      feed.lesson = event.lesson;
    } else if (event.type === "vote") {
      feed.vote = event.vote;
    } else if (event.type === "tally") {
      feed.tally = event;
    } else if (event.type === "probe") {
      feed.probe = event;
    } else if (event.type === "compare") {
      feed.comparison = event;
    } else if (event.type === "cases") {
      feed.casesChanged = event.number;
    } else if (event.type === "why") {
      feed.why = event;
    } else if (event.type === "where" || event.type === "patch") {
      feed.study = event;
    } else if (event.type === "storage") {
      feed.storage = event;
    } else if (event.type === "cleared") {
      answers.clear();
      const { number } = event;
      feed = {
        ...EMPTY_FEED,
        lastNumber: number,
        since: number,
        status: feed.status,
        blank: feed.blank,
        setup: feed.setup,
        lesson: feed.lesson,
        vote: null,
        answers,
        notes: new Map(),
      };
    } else if (event.type === "conversation") {
      feed.answers = answers = answersIn(event);
      feed.variants = new Set(event.answers.map(plainIdentity));
      feed.notes = new Map(event.notes.map((note) => [note.id, note]));
      feed.storage = { conversation: event.id, title: event.title, problem: null };
      feed.newest = event.answers.at(-1)?.id;
      feed.shown = event.shown ?? undefined;
      feed.since = event.number;
    } else if (event.type === "note") {
      notes().set(event.note.id, event.note);
    } else if (event.type === "note_deleted") {
      notes().delete(event.note);
    } else if (event.type === "answer") {
      const { fork } = event.head;
      const shared = fork ? answers.get(fork.answer)?.tokens.slice(0, fork.position) : [];
      answers.set(event.answer, { ...event.head, tokens: shared ?? [], pace: event.pace });
      feed.variants = new Set(feed.variants).add(plainIdentity(event.head));
      feed.newest = event.answer;
      // The server says so too, but its event may come a frame later, and the chat would flicker.
      if (!event.head.aside) feed.shown = event.answer;
    } else if ("source" in event || "answer" in event) {
      const answer = editable("source" in event ? event.source : event.answer);
      if (answer) update(answer, event);
    }
  }
  return feed;
}

function update(answer: Answer, event: WallEvent): void {
  if (event.type === "prefill") {
    answer.reading = event;
  } else if (event.type === "token") {
    if (event.position === answer.tokens.length) answer.tokens.push(event.token);
    answer.length = event.position + 1;
    answer.timing = event.timing;
    answer.reading = undefined;
  } else if (event.type === "pace" || event.type === "resume") {
    answer.pace = event.pace;
    answer.ending = answer.summary = undefined;
  } else if (event.type === "end") {
    answer.ending = event.ending;
    answer.summary = event.summary;
    answer.timing = event.ending.timing;
    answer.reading = undefined;
  } else if (event.type === "kept") {
    answer.aside = null;
  } else if (event.type === "noting") {
    answer.noting = true;
  } else if (event.type === "noted") {
    answer.noting = false;
    answer.note_trip = event.trip;
  }
}
