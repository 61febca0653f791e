import { type ReactNode, useState } from "react";

import { labApi, type TextCount } from "../../api/labs";
import { FileButton } from "../../shared/FileButton";
import { count, plural, shortName } from "../../shared/format";
import { Problem } from "../../shared/Problem";
import { useDrop } from "../../shared/useDrop";
import { useAttempt } from "../../state/useAttempt";
import { Bar } from "../Lab";

export function BookCount({ context }: { context: number | undefined }): ReactNode {
  const { attempt, error } = useAttempt();
  const [book, setBook] = useState<{ name: string; counted?: TextCount }>();
  async function take(file: File): Promise<void> {
    setBook({ name: file.name });
    const counted = await attempt(labApi.count(file));
    setBook(counted && { name: file.name, counted });
  }
  const over = useDrop(([file]) => file && void take(file));
  const counted = book?.counted;
  const most = Math.max(...(counted?.vocabularies.map((vocabulary) => vocabulary.count) ?? []));
  const ofModel = counted?.vocabularies.find(({ name }) => name === "model")?.count;

  return (
    <section className={over ? "card dropping" : "card"} aria-label="Count a book">
      <div className="row">
        <h3>Count a whole book</h3>
        <FileButton onFile={take}>Choose a text file</FileButton>
        <span className="small">or drop one on this page</span>
      </div>
      <Problem>{error}</Problem>
      <p role="status">
        {book && <bdi>{book.name}</bdi>}
        {book &&
          (counted ? `: ${plural(counted.words, "word")}, ${plural(counted.characters, "character")}.` : ": counting…")}
        {context && ofModel
          ? ` That is ${(ofModel / context).toFixed(1)} times this model's context of ${count(context)} tokens.`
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
