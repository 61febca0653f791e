import { type ReactNode, useState } from "react";

import type { Place } from "../api/client";
import { labApi } from "../api/labs";
import { useBookSetup } from "../book/useBookSetup";
import { Problem } from "../shared/Problem";
import { useLatestReply } from "../state/useLatestReply";
import { GuessesWithout } from "../why/GuessesWithout";

/** Why, on an engine that scores one token at a time: its odds with a whole part of the book left out. */
export function LeaveOut({ place }: { place: Place }): ReactNode {
  const { definition } = useBookSetup();
  const [part, setPart] = useState<number | null>(null);
  const { reply, error, waiting } = useLatestReply({ place, part }, (query) => labApi.without(query.place, query.part));
  if (!reply) return <Problem>{error}</Problem>;
  if (reply.parts.length === 0)
    return <p className="quiet">This text was sent on its own, so it has no parts to leave out.</p>;

  return (
    <div className="leave-out" aria-busy={waiting}>
      <select
        aria-label="The part to leave out"
        value={part ?? ""}
        onChange={({ target: { value } }) => setPart(value ? Number(value) : null)}
      >
        <option value="">Choose a part to leave out</option>
        {reply.parts.map(({ kind, label, text }, index) => (
          <option key={index} value={index}>
            {label || (kind === "history" ? "An earlier exchange" : definition(kind)?.label)}: {text}
          </option>
        ))}
      </select>
      {waiting && <p className="quiet">Reading the book again…</p>}
      {!waiting && reply.guesses && <GuessesWithout guesses={reply.guesses} />}
      <p className="small">
        The model really runs again, so a change proves that this part matters here. No change does not prove that it is
        idle: another part, or the answer so far, may say the same.
      </p>
    </div>
  );
}
