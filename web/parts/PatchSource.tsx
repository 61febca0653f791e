import { t } from "@lingui/core/macro";
import { diffWords } from "diff";
import { type ReactNode, useState } from "react";

import { TextBox } from "../shared/TextBox";
import type { ValueOf } from "../state/details";

export type OtherText = NonNullable<ValueOf<"patch_from">>;

/** If the question swaps "France" for "Italy", an answer that has repeated "France" should swap it too. */
function startFollowing(own: OtherText, question: string): string {
  const changes = diffWords(own.question, question);
  return changes.reduce((start, { removed, value }, at) => {
    const next = changes[at + 1];
    if (!removed || !next?.added) return start;
    const words = [...new Intl.Segmenter(undefined, { granularity: "word" }).segment(start)];
    return words.map(({ segment }) => (segment === value.trim() ? next.value.trim() : segment)).join("");
  }, own.start);
}

interface Props {
  own: OtherText;
  other: OtherText | null;
  onDone: (other: OtherText) => void;
}

/** The question and the answer's start, to be changed into the other prompt. The rest of the book stays. */
export function PatchSource({ own, other, onDone }: Props): ReactNode {
  const [question, setQuestion] = useState((other ?? own).question);
  const [typedStart, setStart] = useState(
    other && other.start !== startFollowing(own, other.question) ? other.start : undefined,
  );
  const start = typedStart ?? startFollowing(own, question);
  return (
    <form
      className="row patch-source"
      onSubmit={(event) => {
        event.preventDefault();
        onDone({ question, start });
      }}
    >
      <TextBox label={t`The other question`} value={question} onChange={setQuestion} />
      {own.start && <TextBox label={t`The other answer's start`} value={start} onChange={setStart} />}
      <button className={other ? undefined : "main"}>{t`Patch it in`}</button>
    </form>
  );
}
