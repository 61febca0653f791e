import { t } from "@lingui/core/macro";

import type { Selected } from "../api/why";
import type { Target } from "../state/useFocus";

export const REACHES = [
  ["word", t`This word`],
  ["sentence", t`Rest of the sentence`],
  ["answer", t`Whole answer`],
] as const;

export type Reach = (typeof REACHES)[number][0];

/** The tokens of the word that holds the target, of the rest of its sentence, or of its whole answer. */
export function select({ answer, position, of: { tokens } }: Target, reach: Reach): Selected {
  const said = tokens.findLastIndex(({ part }) => part !== "marker") + 1;
  if (reach === "answer") return { answer, position: 0, tokens: Math.max(said, 1) };
  let text = "";
  const ends = tokens.map(({ adds }) => (text += adds).length);
  const segment = (granularity: "word" | "sentence"): Intl.SegmentData | undefined =>
    new Intl.Segmenter(undefined, { granularity }).segment(text).containing(Math.max(0, (ends[position] ?? 0) - 1));
  const [word, whole] = [segment("word"), segment(reach)];
  if (!word || !whole || position >= said) return { answer, position, tokens: 1 };
  // A token that adds nothing is the start of a character that a later one completes.
  let first = Math.min(
    position,
    ends.findIndex((end) => end > word.index),
  );
  while (tokens[first - 1]?.unfinished) first--;
  const last = ends.findIndex((end) => end >= whole.index + whole.segment.trimEnd().length);
  return { answer, position: first, tokens: Math.max(last, position) + 1 - first };
}
