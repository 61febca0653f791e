import { t } from "@lingui/core/macro";
import { type ReactNode, useEffect, useRef, useState } from "react";

import { labApi, type TextCount } from "../../api/labs";
import { FileButton } from "../../shared/FileButton";
import { count, decimal, plural, shortName } from "../../shared/format";
import { Problem } from "../../shared/Problem";
import { useDrop } from "../../shared/useDrop";
import { useAttempt } from "../../state/useAttempt";
import { Bar } from "../Bar";

export function BookCount({ context }: { context: number | undefined }): ReactNode {
  const { attempt, error } = useAttempt();
  const [book, setBook] = useState<{ name: string; counted?: TextCount }>();
  async function take(file: File): Promise<void> {
    const counting = { name: file.name };
    setBook(counting);
    const counted = await attempt(labApi.count(file));
    // A long file's count may come after that of a short one which was dropped later.
    setBook((shown) => (shown === counting ? counted && { ...counting, counted } : shown));
  }
  const over = useDrop(([file]) => file && void take(file));
  const counted = book?.counted;
  const card = useRef<HTMLElement>(null);
  useEffect(() => void (book && card.current?.scrollIntoView({ block: "nearest" })), [book]);
  const most = Math.max(...(counted?.vocabularies.map((vocabulary) => vocabulary.count) ?? []));
  const ofModel = counted?.vocabularies.find(({ name }) => name === "model")?.count;

  return (
    <section ref={card} className={over ? "book-count dropping" : "book-count"} aria-label={t`Count a book`}>
      <div className="row">
        <FileButton onFile={take}>{t`Count a whole book`}</FileButton>
        <span className="small">{t`Choose a text file, or drop one on this page.`}</span>
      </div>
      <Problem>{error}</Problem>
      <p role="status">
        {book && <bdi>{book.name}</bdi>}
        {book &&
          (counted
            ? `: ${plural(counted.words, "word")}, ${plural(counted.characters, "character")}.`
            : `: ${t`counting…`}`)}
        {context && ofModel
          ? t` That is ${decimal(ofModel / context, 1)} times this model's context of ${count(context)} tokens.`
          : ""}
      </p>
      <ul>
        {counted?.vocabularies.map((vocabulary) => (
          <Bar key={vocabulary.name} label={shortName(vocabulary.label)} share={vocabulary.count / most}>
            {count(vocabulary.count)}
          </Bar>
        ))}
      </ul>
    </section>
  );
}
