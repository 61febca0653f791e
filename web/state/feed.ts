import type { AnswerHead, Ending, Pace, Status, Summary, Tally, Timing, Token, WallEvent } from "../api/types";

export interface Answer extends AnswerHead {
  tokens: Token[];
  pace: Pace;
  prefill?: { done: number; total: number } | undefined;
  timing?: Timing;
  ending?: Ending | undefined;
  summary?: Summary | undefined;
}

export type Answers = ReadonlyMap<number, Answer>;

/** All that the server has told us. It is nothing but its events, folded in order. */
export interface Feed {
  lastNumber: number;
  status: Status;
  answers: Answers;
  newest?: number;
  tally?: Tally;
}

export const EMPTY_FEED: Feed = { lastNumber: 0, status: { state: "starting" }, answers: new Map() };

export function applyEvents(before: Feed, events: readonly WallEvent[]): Feed {
  const answers = new Map(before.answers);
  let feed: Feed = { ...before, answers };
  // An answer is copied once for the whole batch, so that catching up takes linear time.
  const copied = new Set<number>();
  const editable = (id: number): Answer | undefined => {
    const answer = answers.get(id);
    if (answer && !copied.has(id)) answers.set(id, { ...answer, tokens: [...answer.tokens] });
    copied.add(id);
    return answers.get(id);
  };

  for (const event of events) {
    if (event.number <= feed.lastNumber) continue;
    feed.lastNumber = event.number;
    if (event.type === "model") {
      feed.status = event.status;
    } else if (event.type === "tally") {
      feed.tally = event;
    } else if (event.type === "cleared") {
      answers.clear();
      feed = { lastNumber: event.number, status: feed.status, answers };
    } else if (event.type === "answer") {
      const { fork } = event.head;
      const shared = fork ? answers.get(fork.answer)?.tokens.slice(0, fork.position) : [];
      answers.set(event.answer, { ...event.head, tokens: shared ?? [], pace: event.pace });
      feed.newest = event.answer;
    } else {
      const answer = editable(event.answer);
      if (answer) update(answer, event);
    }
  }
  return feed;
}

function update(answer: Answer, event: WallEvent): void {
  if (event.type === "prefill") {
    answer.prefill = { done: event.done, total: event.total };
  } else if (event.type === "token") {
    answer.tokens.push(event.token);
    answer.timing = event.timing;
    answer.prefill = undefined;
  } else if (event.type === "pace" || event.type === "resume") {
    answer.pace = event.pace;
    answer.ending = answer.summary = undefined;
  } else if (event.type === "end") {
    answer.ending = event.ending;
    answer.summary = event.summary;
    answer.timing = event.ending.timing;
    answer.prefill = undefined;
  }
}
