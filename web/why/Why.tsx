import "./why.css";

import { t } from "@lingui/core/macro";
import { type ReactNode, useState } from "react";

import { type Selected, whyApi } from "../api/why";
import { plural } from "../shared/format";
import { Problem } from "../shared/Problem";
import { Segments } from "../shared/Segments";
import { DETAILS, lifetimeOf, withValue } from "../state/details";
import { changeDetails } from "../state/looking";
import { useModel } from "../state/server";
import { useDetail } from "../state/useDetail";
import type { Target } from "../state/useFocus";
import { useReply } from "../state/useReply";
import { Investigation } from "./Investigation";
import { useWithRival } from "./Rival";
import { type Reach, REACHES, select } from "./selection";

/** A server may be slow, shared or paid for, so nothing is measured on it until the user has seen the cost. */
function OnAServer({
  selected,
  label,
  children,
}: {
  selected: Selected;
  label: string;
  children: ReactNode;
}): ReactNode {
  const [agreed, setAgreed] = useState(false);
  const { reply, error } = useReply(selected, whyApi.requests);
  if (agreed || reply?.requests === 0)
    return (
      <Investigation selected={selected} served>
        {children}
      </Investigation>
    );
  if (!reply) return <Problem>{error}</Problem>;
  return (
    <div className="waiting stack">
      {children}
      <p className="quiet">{t`This sends ${label} about ${plural(reply.requests, "request")}, each with a changed book.`}</p>
      <button className="main" onClick={() => setAgreed(true)}>{t`Measure`}</button>
    </div>
  );
}

/** Which words of the book made the model say this? */
export function Why({ target }: { target: Target }): ReactNode {
  const { engine } = useModel();
  const [chosen] = useDetail("reach");
  const [reach] = REACHES.find(([name]) => name === chosen) ?? REACHES[0];
  const scoresText = engine.abilities.includes("text_scoring");
  const selected = useWithRival(
    scoresText ? select(target, reach) : { answer: target.answer, position: target.position, tokens: 1 },
  );
  const key = JSON.stringify(selected);
  // A selection that grew with each token would start its work again and again.
  const waits = reach !== "word" && !target.of.ending;
  const setReach = (next: Reach): void =>
    changeDetails((details) => {
      const kept = Object.entries(details).filter(([name]) => !["token", "pin"].includes(lifetimeOf(name)));
      return withValue(Object.fromEntries(kept), "reach", DETAILS.reach, next);
    });
  const reaches = scoresText && (
    <Segments label={t`What to explain`} options={REACHES} value={reach} onChange={setReach} />
  );
  if (waits)
    return (
      <div className="waiting stack quiet">
        {reaches} {t`This starts when the answer ends.`}
      </div>
    );
  return engine.host === null ? (
    <Investigation key={key} selected={selected} served={false}>
      {reaches}
    </Investigation>
  ) : (
    <OnAServer key={key} selected={selected} label={engine.label}>
      {reaches}
    </OnAServer>
  );
}
