import type { ReactNode } from "react";

import type { Diagnosis } from "../../api/roleplay";
import { plural, shortName } from "../../shared/format";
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
      From the last {answers === 1 ? "answer" : `${plural(answers, "answer")}, retries included`}:{" "}
      {plural(tokens, "token")}. Each figure is the model's odds, then those after the dials. Click one to see it on the
      wall.{" "}
      {other_writers.length > 0 && (
        <b>
          Another model is scoring this text: {shortName(scored_by)}. It was written by{" "}
          {other_writers.map(shortName).join(" and ").replace("Another model", "a model that the file does not name")},
          whose own odds are not known.
        </b>
      )}
      {skipped_cfg && " CFG is left out of these figures."}
      {engine.scores_on_request &&
        ` ${engine.label} was asked for its best 1,000 scores at each token, and a finding holds whatever the rest are.`}
      {!engine.abilities.includes("every_score") &&
        ` ${engine.label} reports only its best guesses, so penalties, idle dials and other models' text cannot be judged.`}
    </p>
  );
}

function Controls({ busy }: { busy: boolean }): ReactNode {
  const { engine } = useModel();
  const others = useOtherSettings();
  return (
    <>
      <button className="push main" disabled={busy} onClick={() => diagnose()}>
        {busy ? "Reading the chat…" : "Diagnose this chat"}
      </button>
      {engine.abilities.includes("every_score") && (
        <select
          aria-label="Score the same text under another preset"
          value=""
          disabled={busy}
          onChange={(event) => diagnose(others[Number(event.target.value)])}
        >
          <option value="">Score it under another preset…</option>
          {others.map(({ title }, index) => (
            <option key={index} value={index}>
              {title}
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
      aria-label={`${isBanned ? "Lift the ban on" : "Ban"} ${text}`}
      disabled={Boolean(missing)}
      title={missing}
      onClick={() =>
        void once("ban a phrase", () => Promise.resolve(changeSetup({ dials: { ...dials, banned_phrases: next } })))
      }
    >
      {isBanned ? "Lift the ban" : "Ban"}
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
          <h2>What the settings really did</h2>
          {last && <Controls busy={busy} />}
        </div>
        <Problem>{error}</Problem>
        {!last && (
          <p className="quiet">
            Chat with a character, open an imported chat, or send a request from your own client. Then come back here.
          </p>
        )}
        {result && (
          <>
            {result.changed && (
              <p className="outdated" role="status">
                <b>Out of date:</b> {result.changed} since this diagnosis.
              </p>
            )}
            <Scope diagnosis={result.diagnosis} />
            <div className="side-by-side">
              {result.settings.map((setting, index) => {
                const found = result.diagnosis.settings[index];
                return found && <FindingList key={index} setting={setting} found={found} />;
              })}
            </div>
            <section className="card" aria-label="Phrases that keep coming back">
              <h3>Phrases that keep coming back</h3>
              {result.diagnosis.phrases.length === 0 && <p className="quiet">None of four words or more.</p>}
              {result.diagnosis.phrases.map(({ text, count, answers }) => (
                <div key={text} className="row phrase">
                  <button
                    className="bare evidence"
                    onClick={() => void showEvidence(answers.at(-1) ?? result.of.answer)}
                  >
                    <q dir="auto">{text}</q>
                    <span className="small">
                      {plural(count, "time")} in {plural(answers.length, "answer")}
                    </span>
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
