import type { ReactNode } from "react";

import type { PaintedBook } from "../api/why";
import { standingText } from "../shared/format";

/** What the measurements come to, in one sentence. */
export function Verdict({ book }: { book: PaintedBook }): ReactNode {
  const { verdict, pieces, rival } = book;
  const odds =
    rival === undefined ? (
      "its odds"
    ) : (
      <>
        its odds against <q dir="auto">{rival.trim()}</q>
      </>
    );
  const named = pieces.filter(({ id }) => verdict?.pieces.includes(id));
  const [first] = named;
  if (verdict?.kind === "needs" && first) {
    return (
      <>
        Without <q dir="auto">{first.text}</q>, {rival === undefined ? "this falls" : <>{odds} fall</>} from{" "}
        <b>{standingText(book.logprob, book.lead)}</b> to{" "}
        <b>{standingText(first.logprob_without, first.lead_without)}</b>.
      </>
    );
  }
  if (verdict?.kind === "any_of")
    return `${named.length} sentences say it, and each is enough by itself. They are underlined.`;
  if (verdict?.kind !== "weights") return "No one sentence decides it. Many add a little.";
  return (
    <>
      It came from the weights: with nothing but the question, {odds} are{" "}
      <b>{standingText(book.logprob_bare, book.lead_bare)}</b>.
    </>
  );
}
