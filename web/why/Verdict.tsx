import type { ReactNode } from "react";

import type { PaintedBook } from "../api/why";
import { oddsOf } from "../shared/format";

/** What the measurements come to, in one sentence. */
export function Verdict({ book: { verdict, pieces, logprob, logprob_bare } }: { book: PaintedBook }): ReactNode {
  const named = pieces.filter(({ id }) => verdict?.pieces.includes(id));
  const [first] = named;
  if (verdict?.kind === "needs" && first) {
    return (
      <>
        Without <q dir="auto">{first.text}</q>, this falls from <b>{oddsOf(logprob)}</b> to{" "}
        <b>{oddsOf(first.logprob_without)}</b>.
      </>
    );
  }
  if (verdict?.kind === "any_of")
    return `${named.length} sentences say it, and each is enough by itself. They are underlined.`;
  if (verdict?.kind !== "weights") return "No one sentence decides it. Many add a little.";
  return (
    <>
      It came from the weights: with nothing but the question, its odds are <b>{oddsOf(logprob_bare)}</b>.
    </>
  );
}
