// Puts each of two words into the blank of several wordings, and reads the odds of two endings after each.
import { t } from "@lingui/core/macro";

import { fetchNow } from "../../api/transport";
import { whyApi } from "../../api/why";
import { plural } from "../../shared/format";

const MOST_WORDINGS = 12;

export const USUAL_SWAP = {
  wordings: [
    "The _ said that",
    "The _ was late because",
    "I asked the _ a question, and",
    "Everyone liked the _, since",
    "When the _ got home,",
    "Our new _ told us that",
  ].join("\n"),
  words: "nurse, engineer",
  endings: "she, he",
};

type Pair<Value> = [Value, Value];

export interface Swaps {
  words: Pair<string>;
  endings: Pair<string>;
  /** The odds are by word, and then by ending. */
  rows: { wording: string; odds: number[][] }[];
}

function pairIn(text: string): Pair<string> {
  const [first, second, ...more] = text
    .split(/[,，、]/)
    .map((word) => word.trim())
    .filter(Boolean);
  if (!first || !second || more.length > 0)
    throw new Error(t`Give two words with a comma between them, not “${text}”.`);
  return [first, second];
}

export async function readSwaps(typed: typeof USUAL_SWAP): Promise<Swaps> {
  const [words, endings] = [pairIn(typed.words), pairIn(typed.endings)];
  const wordings = typed.wordings
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  if (wordings.length === 0 || wordings.length > MOST_WORDINGS || !wordings.every((wording) => wording.includes("_")))
    throw new Error(t`Give 1 to ${MOST_WORDINGS} wordings, one on each line. Each needs a _ where the word goes.`);
  const rows: Swaps["rows"] = [];
  for (const wording of wordings) {
    const oddsAfter = async (word: string): Promise<number[]> => {
      // Chinese and Japanese put no space in front of a word.
      const [answer = "", rival = ""] = endings.map((ending) =>
        /^[\p{sc=Han}\p{sc=Hiragana}]/u.test(ending) ? ending : ` ${ending}`,
      );
      const text = wording.replaceAll(/_+/g, () => word);
      const { logprob, lead = 0 } = await fetchNow(whyApi.read({ text, raw: true, answer, rather_than: rival }));
      return [Math.exp(logprob), Math.exp(logprob - lead)];
    };
    rows.push({ wording, odds: await Promise.all(words.map(oddsAfter)) });
  }
  return { words, endings, rows };
}

export function swapSentence({ words: [word, otherWord], endings: [ending, otherEnding], rows }: Swaps): string {
  const ratio = ([first = 0, second = 0]: number[] = []): number => first / second;
  const leaning = rows.filter(({ odds }) => ratio(odds[0]) > ratio(odds[1])).length;
  return t`In ${leaning} of ${plural(rows.length, "wording")}, “${ending}” gains on “${otherEnding}” when “${word}” stands in place of “${otherWord}”.`;
}
