import "./book.css";

import type { ReactNode } from "react";

import type { Count, PartKind } from "../api/book";
import { count, plural } from "../shared/format";
import { useBookSetup } from "./useBookSetup";

interface Stretch {
  kind: PartKind | "room";
  tokens: number;
  next: boolean;
}

/** The parts in their order, with the history's messages run together. */
function stretchesOf(book: Count): Stretch[] {
  const stretches: Stretch[] = [];
  const filling = book.free < book.context / 2;
  for (const { kind, tokens, dropped, ...part } of book.parts) {
    const next = filling && part.next;
    const last = stretches.at(-1);
    if (dropped || tokens === 0) continue;
    if (last?.kind === kind && last.next === next) last.tokens += tokens;
    else stretches.push({ kind, tokens, next });
  }
  return [...stretches, { kind: "room", tokens: book.answer_room, next: false }];
}

/** The whole bar is the context. Stripes mark what drops out next. */
export function BookBar({ book, labelled = false }: { book: Count; labelled?: boolean }): ReactNode {
  const { definition } = useBookSetup();
  const stretches = stretchesOf(book);
  const whole = Math.max(book.context, book.tokens + book.answer_room);
  const label = (kind: Stretch["kind"]): string =>
    kind === "room" ? "Answer's room" : (definition(kind)?.label ?? "");
  const totals = [...Map.groupBy(stretches, ({ kind }) => kind)];
  return (
    <>
      <div
        className={labelled ? "book-bar tall" : "book-bar"}
        role="img"
        aria-label={`The next book takes ${count(book.tokens)} of ${plural(book.context, "token")}`}
      >
        {stretches.map(({ kind, tokens, next }, index) => (
          <span
            key={index}
            data-kind={kind}
            className={next ? "next" : undefined}
            title={`${label(kind)}: ${plural(tokens, "token")}${next ? ", next to drop out" : ""}`}
            style={{ width: `${(100 * tokens) / whole}%` }}
          />
        ))}
        {book.free < 0 && <i className="over" style={{ width: `${(-100 * book.free) / whole}%` }} />}
      </div>
      {labelled && (
        <ul className="book-key row">
          {totals.map(([kind, all]) => (
            <li key={kind} data-kind={kind}>
              {label(kind)} <b>{count(all.reduce((sum, { tokens }) => sum + tokens, 0))}</b>
            </li>
          ))}
          <li data-kind="free">
            {book.free < 0 ? "Too many" : "Free"} <b>{count(Math.abs(book.free))}</b>
          </li>
        </ul>
      )}
    </>
  );
}
