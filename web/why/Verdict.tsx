import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ReactNode } from "react";

import type { PaintedBook } from "../api/why";
import { standingText } from "../shared/format";

/** What the measurements come to, in one sentence. */
export function Verdict({ book }: { book: PaintedBook }): ReactNode {
  const { verdict, pieces, rival } = book;
  const named = pieces.filter(({ id }) => verdict?.pieces.includes(id));
  const [first] = named;
  if (verdict?.kind === "needs" && first) {
    const piece = <q dir="auto">{first.text}</q>;
    const before = <b>{standingText(book.logprob, book.lead)}</b>;
    const after = <b>{standingText(first.logprob_without, first.lead_without)}</b>;
    return rival === undefined ? (
      <Trans>
        Without {piece}, this falls from {before} to {after}.
      </Trans>
    ) : (
      <Trans>
        Without {piece}, its odds against <q dir="auto">{rival.trim()}</q> fall from {before} to {after}.
      </Trans>
    );
  }
  if (verdict?.kind === "any_of")
    return t`${named.length} sentences say it, and each is enough by itself. They are underlined.`;
  if (verdict?.kind !== "weights") return t`No one sentence decides it. Many add a little.`;
  const odds = <b>{standingText(book.logprob_bare, book.lead_bare)}</b>;
  return rival === undefined ? (
    <Trans>It came from the weights: with nothing but the question, its odds are {odds}.</Trans>
  ) : (
    <Trans>
      It came from the weights: with nothing but the question, its odds against <q dir="auto">{rival.trim()}</q> are{" "}
      {odds}.
    </Trans>
  );
}
