import type { ReactNode } from "react";

import type { Diagnosis } from "../../api/roleplay";
import { plural, shortName } from "../../shared/format";
import { Problem } from "../../shared/Problem";
import { usePresets } from "../../state/lists";
import { useModel, useShown } from "../../state/server";
import { useSetup } from "../../state/setup";
import { FindingList } from "./FindingList";
import { Guide } from "./Guide";
import { useDiagnosis } from "./useDiagnosis";

function Scope({
  diagnosis: { answers, tokens, scored_by, other_writers, skipped_cfg },
}: {
  diagnosis: Diagnosis;
}): ReactNode {
  const { engine } = useModel();
  return (
    <p role="status">
      From the last {answers === 1 ? "answer" : plural(answers, "answer")}: {plural(tokens, "token")}. Each figure is
      the model's odds, then those after the dials. Click one to see it on the wall.{" "}
      {other_writers.length > 0 && (
        <b>
          Another model is scoring this text: {shortName(scored_by)}. It was written by{" "}
          {other_writers.map(shortName).join(" and ").replace("Another model", "a model that the file does not name")},
          whose own odds are not known.
        </b>
      )}
      {skipped_cfg && " CFG is left out of these figures."}
      {!engine.every_score &&
        ` ${engine.label} reports only its best guesses, so penalties, idle dials and other models' text cannot be judged.`}
    </p>
  );
}

export function DiagnosisView(): ReactNode {
  const model = useModel();
  const presets = usePresets();
  const dials = useSetup((setup) => setup.dials);
  const last = useShown();
  const { result, busy, error, run, showEvidence, compare } = useDiagnosis();
  const others = [
    { title: "Your dials now", dials: dials },
    ...presets.map((preset) => ({ title: preset.name, dials: preset.dials })),
  ];
  return (
    <div className="roleplay-files">
      <div className="stack" aria-busy={busy}>
        <div className="row">
          <h2>What the settings really did</h2>
          <button className="push main" disabled={!last || busy} onClick={() => run()}>
            {busy ? "Reading the chat…" : "Diagnose this chat"}
          </button>
          <select
            aria-label="Score the same text under another preset"
            value=""
            disabled={!last || busy || !model.engine.every_score}
            onChange={(event) => run(others[Number(event.target.value)])}
          >
            <option value="">Score it under another preset…</option>
            {others.map(({ title }, index) => (
              <option key={index} value={index}>
                {title}
              </option>
            ))}
          </select>
        </div>
        <Problem>{error}</Problem>
        {!last && (
          <p className="quiet">
            Chat with a character, open an imported chat, or send a request from your own client. Then come back here.
          </p>
        )}
        {result && (
          <>
            <Scope diagnosis={result.diagnosis} />
            <div className="side-by-side">
              {result.diagnosis.settings.map((found, index) => (
                <FindingList
                  key={index}
                  title={result.settings[index]?.title ?? ""}
                  found={found}
                  onEvidence={showEvidence}
                />
              ))}
            </div>
            <section className="card" aria-label="Phrases that keep coming back">
              <h3>Phrases that keep coming back</h3>
              {result.diagnosis.phrases.length === 0 && <p className="quiet">None of four words or more.</p>}
              {result.diagnosis.phrases.map(({ text, count, answers }) => (
                <button
                  key={text}
                  className="bare evidence"
                  onClick={() => showEvidence(answers.at(-1) ?? result.of, null)}
                >
                  <q dir="auto">{text}</q>
                  <span className="small">
                    {plural(count, "time")} in {plural(answers.length, "answer")}
                  </span>
                </button>
              ))}
            </section>
          </>
        )}
      </div>
      <Guide compare={compare} />
    </div>
  );
}
