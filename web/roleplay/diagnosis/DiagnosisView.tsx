import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ReactNode } from "react";

import type { Diagnosis } from "../../api/roleplay";
import { asWritten, inWords } from "../../language/sentences";
import { listed, plural, shortName } from "../../shared/format";
import { Problem } from "../../shared/Problem";
import { once } from "../../state/once";
import { useModel, useShown } from "../../state/server";
import { changeSetup, useSetup } from "../../state/setup";
import { diagnose, showEvidence, useDiagnosing, useDiagnosis, useOtherSettings } from "./diagnosis";
import { FindingList } from "./FindingList";
import { Guide } from "./Guide";

function Scope({
  diagnosis: { answers, tokens, scored_by, other_writers, skipped_cfg },
}: {
  diagnosis: Diagnosis;
}): ReactNode {
  const { engine } = useModel();
  return (
    <p role="status">
      {answers === 1
        ? t`From the last answer: ${plural(tokens, "token")}.`
        : t`From the last ${plural(answers, "answer")}, retries included: ${plural(tokens, "token")}.`}{" "}
      {t`Each figure is the model's odds, then those after the dials. Click one to see it on the wall.`}{" "}
      {other_writers.length > 0 && (
        <b>{t`Another model is scoring this text: ${shortName(scored_by)}. It was written by ${listed(other_writers.map((name) => (name === "Another model" ? t`a model that the file does not name` : shortName(name))))}, whose own odds are not known.`}</b>
      )}
      {skipped_cfg && t` CFG is left out of these figures.`}
      {engine.scores_on_request &&
        t` ${engine.label} was asked for its best 1,000 scores at each token, and a finding holds whatever the rest are.`}
      {!engine.abilities.includes("every_score") &&
        t` ${engine.label} reports only its best guesses, so penalties, idle dials and other models' text cannot be judged.`}
    </p>
  );
}

function Controls({ busy }: { busy: boolean }): ReactNode {
  const { engine } = useModel();
  const others = useOtherSettings();
  return (
    <>
      <button className="push main" disabled={busy} onClick={() => diagnose()}>
        {busy ? t`Reading the chat…` : t`Diagnose this chat`}
      </button>
      {engine.abilities.includes("every_score") && (
        <select
          aria-label={t`Score the same text under another preset`}
          value=""
          disabled={busy}
          onChange={(event) => diagnose(others[Number(event.target.value)])}
        >
          <option value="">{t`Score it under another preset…`}</option>
          {others.map(({ title }, index) => (
            <option key={index} value={index}>
              {asWritten(title)}
            </option>
          ))}
        </select>
      )}
    </>
  );
}

function BanPhrase({ text }: { text: string }): ReactNode {
  const missing = useModel().engine.missing_dials.banned_phrases;
  const dials = useSetup((setup) => setup.dials);
  const banned = dials.banned_phrases as string[];
  const isBanned = banned.includes(text);
  const next = isBanned ? banned.filter((other) => other !== text) : [...banned, text];
  return (
    <button
      aria-label={isBanned ? t`Lift the ban on ${text}` : t`Ban ${text}`}
      disabled={Boolean(missing)}
      title={missing && inWords(missing)}
      onClick={() =>
        void once("ban a phrase", () => Promise.resolve(changeSetup({ dials: { ...dials, banned_phrases: next } })))
      }
    >
      {isBanned ? t`Lift the ban` : t`Ban`}
    </button>
  );
}

export function DiagnosisView(): ReactNode {
  const last = useShown();
  const { busy, error } = useDiagnosing();
  const result = useDiagnosis();
  return (
    <div className="roleplay-files">
      <div className={result?.changed ? "stack findings-outdated" : "stack"} aria-busy={busy}>
        <div className="row">
          <h2>{t`What the settings really did`}</h2>
          {last && <Controls busy={busy} />}
        </div>
        <Problem>{error}</Problem>
        {!last && (
          <p className="quiet">{t`Chat with a character, open an imported chat, or send a request from your own client. Then come back here.`}</p>
        )}
        {result && (
          <>
            {result.changed && (
              <p className="outdated" role="status">
                <Trans>
                  <b>Out of date:</b> {result.changed} since this diagnosis.
                </Trans>
              </p>
            )}
            <Scope diagnosis={result.diagnosis} />
            <div className="side-by-side">
              {result.settings.map((setting, index) => {
                const found = result.diagnosis.settings[index];
                return found && <FindingList key={index} setting={setting} found={found} />;
              })}
            </div>
            <section className="card" aria-label={t`Phrases that keep coming back`}>
              <h3>{t`Phrases that keep coming back`}</h3>
              {result.diagnosis.phrases.length === 0 && <p className="quiet">{t`None of four words or more.`}</p>}
              {result.diagnosis.phrases.map(({ text, count, answers }) => (
                <div key={text} className="row phrase">
                  <button
                    className="bare evidence"
                    onClick={() => void showEvidence(answers.at(-1) ?? result.of.answer)}
                  >
                    <q dir="auto">{text}</q>
                    <span className="small">{t`${plural(count, "time")} in ${plural(answers.length, "answer")}`}</span>
                  </button>
                  <BanPhrase text={text} />
                </div>
              ))}
            </section>
          </>
        )}
      </div>
      <Guide />
    </div>
  );
}
