import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import type { Findings } from "../../api/roleplay";
import { asWritten, inWords } from "../../language/sentences";
import { count, percent, plural, showControls } from "../../shared/format";
import { Term } from "../../shared/Term";
import { TokenLabel } from "../../shared/TokenLabel";
import { dialTable } from "../../state/tables";
import { type Setting, showEvidence } from "./diagnosis";

/** What one setting did, with the tokens as evidence. */
export function FindingList({ setting, found }: { setting: Setting; found: Findings }): ReactNode {
  const { title } = setting;
  const table = dialTable();
  return (
    <section className="card findings" aria-label={title}>
      <h3>{asWritten(title)}</h3>
      {found.median_survivors !== null && <p>{t`Usually ${plural(found.median_survivors, "token")} could come up.`}</p>}
      <ul>
        {found.dials.map(({ name, tokens, moved }) => (
          <li key={name} data-dial-effect={name}>
            <b>{table.dials.find((dial) => dial.name === name)?.label}</b>{" "}
            <Term
              means={t`Found by running each token's funnel again without this dial. It had an effect if at least 1% of the odds moved, or if it cut a good guess or the token that was written.`}
            >
              {moved === 0 ? t`never had an effect` : t`had an effect`}
            </Term>
            {moved > 0 && t` at ${count(moved)} of ${plural(tokens, "token")}`}.
          </li>
        ))}
      </ul>
      {found.findings.length === 0 && (
        <p className="quiet">{t`No good guess was cut, and nothing came from the far tail.`}</p>
      )}
      {found.findings.map(({ says, count: times, examples }) => (
        <div key={says}>
          <h4>
            {inWords(says)}: {plural(times, "time")}
          </h4>
          <ul>
            {examples.map((evidence, index) => (
              <li key={index}>
                <button className="bare evidence" onClick={() => void showEvidence(evidence.answer, evidence, setting)}>
                  <span dir="auto">
                    <span className="quiet">…{showControls(evidence.lead_in)}</span>
                    <mark>
                      <TokenLabel text={evidence.text} />
                    </mark>
                  </span>
                  <span className="small">
                    {percent(evidence.p)} → {percent(evidence.p_after)}
                  </span>
                </button>
              </li>
            ))}
          </ul>
        </div>
      ))}
    </section>
  );
}
