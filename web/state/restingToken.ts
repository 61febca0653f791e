import type { Token } from "../api/types";
import type { Answer, Drawn } from "./feed";

const found = new WeakMap<Token[], number>();

function leastExpectedWord(tokens: Token[]): number {
  const isWord = ({ part, adds }: Token): boolean => part === "answer" && /[\p{L}\p{N}]/u.test(adds);
  const words = [...tokens.keys()].filter((position) => isWord(tokens[position] as Token));
  const odds = (position: number): number => tokens[position]?.p ?? 1;
  return words.reduce((least, next) => (odds(next) < odds(least) ? next : least), words[0] ?? tokens.length - 1);
}

/**
 * The token that the panel shows while nobody points at one. While an answer is being written it is the latest.
 * After that it is where a branch parted from its trunk, or else the word that the model expected least.
 */
export function restingPosition({ tokens, ending, fork }: Drawn & Partial<Pick<Answer, "fork">>): number {
  if (!ending) return tokens.length - 1;
  if (fork?.position && fork.position < tokens.length) return fork.position;
  const position = found.get(tokens) ?? leastExpectedWord(tokens);
  found.set(tokens, position);
  return position;
}
