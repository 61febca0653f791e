import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { type Edits, type Selected, whyApi } from "../api/why";
import { BothGuesses } from "../shared/BestGuesses";
import { oddsOf } from "../shared/format";
import { Problem } from "../shared/Problem";
import { useReply } from "../state/useReply";

interface Props {
  selected: Selected;
  open: string[];
  edits: Edits;
  /** What the edited book is called. */
  name: string;
}

/** What the model guesses and writes once the book is edited. */
export function AfterEdits({ selected, open, edits, name }: Props): ReactNode {
  const { reply, error, waiting } = useReply(edits, (wanted) => whyApi.edited(selected, open, wanted));
  if (!reply) return waiting ? <p className="quiet">{t`Reading the book again…`}</p> : <Problem>{error}</Problem>;
  return (
    <div className="after-edits" aria-busy={waiting}>
      <BothGuesses token={reply.first} names={[t`As it was`, `${name}: ${waiting ? "…" : oddsOf(reply.logprob)}`]} />
      <p className="instead">
        <span className="quiet">{t`It would write:`}</span>{" "}
        {reply.text ? <q dir="auto">{reply.text.trim()}</q> : t`nothing more`}
      </p>
    </div>
  );
}
