import "./edits.css";

import type { ReactNode } from "react";

import { Term } from "../shared/Term";
import { isEmpty, NO_EDITS, partLabel, sameEdits, useEditsInHand, withPart, withVector } from "../state/edits";
import { report } from "../state/problem";
import { changeSetup, setupWritten, useSetup } from "../state/setup";
import { setDetail } from "../state/useDetail";
import { IS_SITE } from "../api/isSite";
import { SteerSlider } from "./SteerSlider";

const MEANS = "The dials change which guess is picked. Edits change the model itself, and so the guesses.";

/** Lists every edit in hand. It shows only while there is one. */
export function EditsBar(): ReactNode {
  const { edits, isTrial, tryOut } = useEditsInHand();
  const kept = useSetup((setup) => setup.edits);
  const ofClients = useSetup((setup) => setup.client_edits);
  if ([edits, kept, ofClients].every(isEmpty)) return null;
  const [mine, none] = [edits, NO_EDITS].map((some) => ({ ...some, summary: "" })) as [typeof kept, typeof kept];
  const clientsHaveThem = !isEmpty(ofClients) && sameEdits(edits, ofClients);

  function keep(): void {
    changeSetup({ edits: mine });
    setupWritten().then(() => setDetail("trying", null), report);
  }
  function clear(): void {
    changeSetup({ edits: none, client_edits: none });
    setDetail("trying", null);
  }
  return (
    <section className="edits-bar" aria-label="Edits to the model">
      <b>
        <Term means={MEANS}>{isTrial || sameEdits(kept) ? "Trying edits" : "This chat's edits"}</Term>
      </b>
      {edits.off.map((part) => (
        <button key={part} title="Switch it on again" onClick={() => tryOut(withPart(edits, part, false))}>
          {partLabel(part)} off ×
        </button>
      ))}
      {edits.steer.map(({ vector, strength }) => (
        <SteerSlider
          key={vector}
          id={vector}
          keptName={kept.steer.find((steer) => steer.vector === vector)?.name}
          strength={strength}
          onChange={(next) => tryOut(withVector(edits, vector, next))}
        />
      ))}
      <span className="push small">
        {isTrial && kept.summary && `The chat keeps: ${kept.summary}. `}
        {!clientsHaveThem && ofClients.summary && `Clients get: ${ofClients.summary}.`}
      </span>
      {!IS_SITE && !isEmpty(edits) && (
        <label className="row small" title="SillyTavern, or another program that uses this wall as its server">
          <input
            type="checkbox"
            checked={clientsHaveThem}
            onChange={({ target }) => changeSetup({ client_edits: target.checked ? mine : none })}
          />
          For clients
        </label>
      )}
      {isTrial && (
        <button title="This chat's next answers are written with them" onClick={keep}>
          Keep for this chat
        </button>
      )}
      <button onClick={clear}>Clear edits</button>
    </section>
  );
}
