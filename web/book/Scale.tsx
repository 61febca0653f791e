import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import type { Count } from "../api/book";
import { count } from "../shared/format";

const WORKS = [
  { name: t`Hamlet`, tokens: 40_000, rough: true },
  { name: t`The Great Gatsby`, tokens: 63_000, rough: true },
];

/** How much text a context is. */
export function Scale({ book }: { book: Count }): ReactNode {
  const rows = [
    { name: t`This book`, tokens: book.tokens, rough: false },
    { name: t`This context`, tokens: book.context, rough: false },
    ...WORKS,
  ];
  const longest = Math.max(...rows.map(({ tokens }) => tokens));
  return (
    <ul className="scale" aria-label={t`For scale`}>
      {rows.map(({ name, tokens, rough }) => (
        <li key={name}>
          <span>{name}</span>
          <span className="track">
            <span style={{ width: `${(100 * tokens) / longest}%` }} />
          </span>
          <span>
            {rough && t`about `}
            {t`${count(tokens)} tokens`}
          </span>
        </li>
      ))}
    </ul>
  );
}
