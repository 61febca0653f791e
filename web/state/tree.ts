import type { Answer, Answers, Drawn } from "./feed";

/** The answers from the start of the chat down to `last`. */
export function pathTo<Node extends Drawn>(answers: ReadonlyMap<number, Node>, last: Node | undefined): Node[] {
  const path: Node[] = [];
  for (let answer = last; answer; answer = answer.parent === null ? undefined : answers.get(answer.parent)) {
    path.push(answer);
  }
  return path.reverse();
}

/** Where the chat went last from `answer` on. */
export function latestBelow(answers: Answers, answer: Answer): Answer {
  const lastChild = new Map([...answers.values()].map((other) => [other.parent, other]));
  let latest = answer;
  for (let child; (child = lastChild.get(latest.id));) latest = child;
  return latest;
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
