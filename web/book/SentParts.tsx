import { t } from "@lingui/core/macro";
import { type ReactNode, useState } from "react";

import type { Count, CountedPart } from "../api/book";
import { inWords } from "../language/sentences";
import { count, plural } from "../shared/format";
import { useBookSetup } from "../state/useBookSetup";

const LISTED_AT_FIRST = 60;

/** The parts of a book that has been sent, in their order. Nothing in it can be changed any more. */
export function SentParts({ book }: { book: Count }): ReactNode {
  const { definition } = useBookSetup();
  const [listed, setListed] = useState(LISTED_AT_FIRST);
  const parts = book.parts.filter(({ tokens }) => tokens > 0);
  const nameOf = ({ kind, label, role }: CountedPart): string | undefined =>
    label ||
    (kind === "history" ? (role === "user" ? t`You, earlier` : t`The model, earlier`) : definition(kind)?.label);
  return (
    <ol className="parts sent">
      {book.dropped_messages > 0 && (
        <li className="small">{t`${plural(book.dropped_messages, "earlier message")} had dropped out.`}</li>
      )}
      {parts.slice(0, listed).map((part, index) => (
        <li key={index} className={part.dropped ? "part dropped" : "part"} data-kind={part.kind}>
          <div className="row part-head">
            <b className="tokens">{count(part.tokens)}</b>
            <bdi>{nameOf(part)}</bdi>
            {part.why && <mark>{inWords(part.why)}</mark>}
            {part.dropped && <mark>{t`not sent`}</mark>}
          </div>
          <p className={part.kind === "template" ? "small" : "part-text"} dir="auto">
            {part.kind === "template" ? definition("template")?.means : part.text}
          </p>
        </li>
      ))}
      {parts.length > listed && (
        <li>
          <button
            onClick={() => setListed(2 * listed)}
          >{t`Show more of the ${count(parts.length - listed)} later`}</button>
        </li>
      )}
    </ol>
  );
}
