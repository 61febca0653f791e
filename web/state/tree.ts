import type { Aside } from "../api/types";
import type { Answer, Answers, Drawn } from "./feed";

/** The answers from the start of the chat down to `last`. */
export function pathTo<Node extends Drawn>(answers: ReadonlyMap<number, Node>, last: Node | undefined): Node[] {
  const path: Node[] = [];
  for (let answer = last; answer; answer = answer.parent === null ? undefined : answers.get(answer.parent)) {
    path.push(answer);
  }
  return path.reverse();
}

/** Where a stored chat went last from `answer` on. For the chat on the wall, the server decides that. */
export function latestBelow(answers: Answers, answer: Answer): Answer {
  const lastChild = new Map(inChat(answers).map((other) => [other.parent, other]));
  let latest = answer;
  for (let child; (child = lastChild.get(latest.id));) latest = child;
  return latest;
}

/** The answers that are versions of a turn. Those of experiments are not. */
export function inChat(answers: Answers): Answer[] {
  return [...answers.values()].filter(({ aside }) => !aside);
}

/** The texts that were continued with no chat template while a chat was on the wall. */
export function textsBeside(answers: Answers): Answer[] {
  return [...answers.values()].filter(({ aside }) => aside?.kind === "prompt");
}

/** The latest experiment of a kind: the newest answer of each of its columns. */
export function experimentOf(answers: Answers, kind: Aside["kind"]): (Answer | undefined)[] {
  let [latest, columns] = [-Infinity, new Map<number, Answer>()];
  for (const answer of answers.values()) {
    const { aside } = answer;
    if (aside?.kind !== kind || aside.group < latest) continue;
    if (aside.group > latest) [latest, columns] = [aside.group, new Map<number, Answer>()];
    columns.set(aside.column, answer);
  }
  return Array.from({ length: Math.max(-1, ...columns.keys()) + 1 }, (_, column) => columns.get(column));
}

export function nextGroup(answers: Answers): number {
  return [...answers.values()].reduce((highest, { aside }) => Math.max(highest, aside?.group ?? 0), 0) + 1;
}

/** How many tokens two answers share before they part. */
export function sharedLength(a: Answer, b: Answer): number {
  const parting = a.tokens.findIndex(
    (token, position) => token.id !== b.tokens[position]?.id || token.text !== b.tokens[position].text,
  );
  return parting < 0 ? a.tokens.length : parting;
}

export function sameTokens(a: Answer, b: Answer): boolean {
  return a.tokens.length === b.tokens.length && sharedLength(a, b) === a.tokens.length;
}

/** The answer that wrote a token, under its own dials, which a branch may only share. */
export function writerOf(answers: Answers, answer: Answer, position: number): Answer {
  const trunk = answer.fork && position < answer.fork.position ? answers.get(answer.fork.answer) : undefined;
  return trunk ? writerOf(answers, trunk, position) : answer;
}

/** The newest answer to each question that the chat down to `last` lacks, such as one that was asked in mid-lesson. */
export function otherQuestions(answers: Answers, last: Answer | undefined): Answer[] {
  const onPath = new Set(pathTo(answers, last).map(({ question }) => question));
  const others = inChat(answers).filter(({ question, origin }) => !origin && !onPath.has(question));
  return [...new Map(others.map((answer) => [answer.question, answer])).values()];
}
