import type { ReactNode } from "react";

import { type GuessWithout, type Selected, whyApi, type WhyPiece } from "../api/why";
import { Problem } from "../shared/Problem";
import { useLatestReply } from "../state/useLatestReply";
import { GuessesWithout } from "./GuessesWithout";
import { oddsOf } from "./Verdict";

const SHOWN_GUESSES = 3;

/** The token that was written, and the others that are likeliest either way. */
function fewest([written, ...others]: GuessWithout[]): GuessWithout[] {
  const best = others.toSorted((a, b) => Math.max(b.p, b.p_without) - Math.max(a.p, a.p_without));
  return [...(written ? [written] : []), ...best].slice(0, SHOWN_GUESSES);
}

interface Props {
  selected: Selected;
  open: string[];
  piece: WhyPiece;
  children: ReactNode;
}

/** What the model guesses and writes without one piece. */
export function ChosenPiece({ selected, open, piece, children }: Props): ReactNode {
  const { reply, error, waiting } = useLatestReply(piece.id, (id) => whyApi.without(selected, open, id));
  return (
    <section className="chosen-piece" aria-label="Without the chosen piece" aria-busy={waiting}>
      <div className="row">
        <span>
          Without it: <b>{oddsOf(piece.logprob_without)}</b>. With it alone: <b>{oddsOf(piece.logprob_alone)}</b>.
        </span>
        {children}
      </div>
      <Problem>{waiting ? undefined : error}</Problem>
      {waiting && <p className="quiet">Reading the book again…</p>}
      {!waiting && reply && (
        <>
          <GuessesWithout guesses={fewest(reply.guesses)} />
          <p className="instead">
            <span className="quiet">It would write:</span>{" "}
            {reply.text ? <q dir="auto">{reply.text.trim()}</q> : "nothing more"}
          </p>
        </>
      )}
    </section>
  );
}
