import "./edits.css";

import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { Term } from "../shared/Term";
import { editsInWords } from "../shared/variants";
import { isEmpty, NO_EDITS, partLabel, sameEdits, useEditsInHand, withPart, withVector } from "../state/edits";
import { report } from "../state/problem";
import { changeSetup, setupWritten, useSetup } from "../state/setup";
import { setDetail } from "../state/useDetail";
import { IS_SITE } from "../api/isSite";
import { SteerSlider } from "./SteerSlider";

const MEANS = t`The dials change which guess is picked. Edits change the model itself, and so the guesses.`;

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
    <section className="edits-bar" aria-label={t`Edits to the model`}>
      <b>
        <Term means={MEANS}>{isTrial || sameEdits(kept) ? t`Trying edits` : t`This chat's edits`}</Term>
      </b>
      {edits.off.map((part) => (
        <button key={part} title={t`Switch it on again`} onClick={() => tryOut(withPart(edits, part, false))}>
          {t`${partLabel(part)} off ×`}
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
        {isTrial && kept.summary && t`The chat keeps: ${editsInWords(kept.summary)}. `}
        {!clientsHaveThem && ofClients.summary && t`Clients get: ${editsInWords(ofClients.summary)}.`}
      </span>
      {!IS_SITE && !isEmpty(edits) && (
        <label className="row small" title={t`SillyTavern, or another program that uses this wall as its server`}>
          <input
            type="checkbox"
            checked={clientsHaveThem}
            onChange={({ target }) => changeSetup({ client_edits: target.checked ? mine : none })}
          />
          {t`For clients`}
        </label>
      )}
      {isTrial && (
        <button
          title={t`This chat's next answers are written with them`}
          onClick={keep}
        >{t`Keep for this chat`}</button>
      )}
      <button onClick={clear}>{t`Clear edits`}</button>
    </section>
  );
}
