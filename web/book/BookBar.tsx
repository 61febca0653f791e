import "./book.css";

import { t } from "@lingui/core/macro";
import { group } from "d3-array";
import type { ReactNode } from "react";

import type { Count, PartKind } from "../api/book";
import { count, plural } from "../shared/format";
import { useBookSetup } from "../state/useBookSetup";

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
export function BookBar({ book }: { book: Count }): ReactNode {
  const { definition } = useBookSetup();
  const stretches = stretchesOf(book);
  const whole = Math.max(book.context, book.tokens + book.answer_room);
  // A short book is a sliver of its context, so a second bar shows its parts at the full width.
  const short = book.tokens > 0 && book.tokens < book.context / 4;
  const label = (kind: Stretch["kind"]): string =>
    kind === "room" ? t`Answer's room` : (definition(kind)?.label ?? "");
  const draw = (shown: Stretch[], outOf: number): ReactNode =>
    shown.map(({ kind, tokens, next }, index) => (
      <span
        key={index}
        data-kind={kind}
        className={next ? "next" : undefined}
        title={`${label(kind)}: ${plural(tokens, "token")}${next ? t`, next to drop out` : ""}`}
        style={{ width: `${(100 * tokens) / outOf}%` }}
      />
    ));
  return (
    <>
      <div
        className="book-bars"
        role="img"
        aria-label={t`The book takes ${count(book.tokens)} of ${plural(book.context, "token")}`}
      >
        <div className={short ? "book-bar" : "book-bar tall"}>
          {draw(stretches, whole)}
          {book.free < 0 && <i className="over" style={{ width: `${(-100 * book.free) / whole}%` }} />}
        </div>
        {short && (
          <>
            <div
              className="enlarged"
              style={{ clipPath: `polygon(0 0, ${(100 * book.tokens) / whole}% 0, 100% 100%, 0 100%)` }}
            />
            <div className="book-bar tall">{draw(stretches.slice(0, -1), book.tokens)}</div>
          </>
        )}
      </div>
      <ul className="book-key row">
        {[...group(stretches, ({ kind }) => kind)].map(([kind, all]) => (
          <li key={kind} data-kind={kind}>
            {label(kind)} <b>{count(all.reduce((sum, { tokens }) => sum + tokens, 0))}</b>
          </li>
        ))}
        <li data-kind="free">
          {book.free < 0 ? t`Too many` : t`Free`} <b>{count(Math.abs(book.free))}</b>
        </li>
      </ul>
    </>
  );
}
