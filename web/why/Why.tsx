import "./why.css";

import { type ReactNode, useState } from "react";

import { type Selected, whyApi } from "../api/why";
import { plural } from "../shared/format";
import { Problem } from "../shared/Problem";
import { Segments } from "../shared/Segments";
import { useModel } from "../state/server";
import type { Target } from "../state/useFocus";
import { useLatestReply } from "../state/useLatestReply";
import { Investigation } from "./Investigation";
import { type Reach, REACHES, select } from "./selection";

/** A server may be slow, shared or paid for, so nothing is measured on it until the user has seen the cost. */
function OnAServer({ selected, label }: { selected: Selected; label: string }): ReactNode {
  const [agreed, setAgreed] = useState(false);
  const { reply, error } = useLatestReply(selected, whyApi.requests);
  if (agreed || reply?.requests === 0) return <Investigation selected={selected} served />;
  if (!reply) return <Problem>{error}</Problem>;
  return (
    <div className="waiting">
      <p className="quiet">
        This sends {label} about {plural(reply.requests, "request")}, each with a changed book.
      </p>
      <button className="main" onClick={() => setAgreed(true)}>
        Measure
      </button>
    </div>
  );
}

/** Which words of the book made the model say this? */
export function Why({ target }: { target: Target }): ReactNode {
  const { engine } = useModel();
  const [reach, setReach] = useState<Reach>("word");
  const scoresText = engine.abilities.includes("text_scoring");
  const selected = scoresText ? select(target, reach) : { answer: target.answer, position: target.position, tokens: 1 };
  const key = JSON.stringify(selected);
  // A selection that grew with each token would start its work again and again.
  const waits = reach !== "word" && !target.of.ending;
  return (
    <>
      {scoresText && (
        <div className="funnel-tools">
          <Segments label="What to explain" options={REACHES} value={reach} onChange={setReach} />
        </div>
      )}
      {waits ? (
        <p className="waiting quiet">This starts when the answer ends.</p>
      ) : engine.host === null ? (
        <Investigation key={key} selected={selected} served={false} />
      ) : (
        <OnAServer key={key} selected={selected} label={engine.label} />
      )}
    </>
  );
}
