import "./roleplay.css";

import type { ReactNode } from "react";

import { FileButton } from "../shared/FileButton";
import { Problem } from "../shared/Problem";
import { Segments } from "../shared/Segments";
import * as actions from "../state/actions";
import { useCollection } from "../state/lists";
import { goTo, useLooking } from "../state/looking";
import { useProblem } from "../state/problem";
import { Characters } from "./Characters";
import { DiagnosisView } from "./diagnosis/DiagnosisView";
import { ImportReport } from "./ImportReport";
import { importFiles, useImports } from "./imports";
import { Chats, Lorebooks, Presets } from "./OtherFiles";
import { OwnClient } from "./OwnClient";
import { Persona } from "./Persona";

const TABS = [
  ["characters", "Characters and files"],
  ["diagnosis", "Diagnosis"],
  ["client", "Your own client"],
] as const;

const NOW = {
  character: "is in your library",
  lorebook: "is switched on",
  preset: "has set the dials",
  chat: "is saved",
};

const onOpen = (conversation: number): void => void actions.open(conversation);

function Results(): ReactNode {
  const imports = useImports();
  return (
    (imports.busy || imports.results.length > 0) && (
      <section
        className="card import-results"
        aria-label="What was imported"
        aria-busy={imports.busy}
        aria-live="polite"
      >
        {imports.results.map((result, index) =>
          typeof result === "string" ? (
            <Problem key={index}>{`Nothing was changed. ${result}`}</Problem>
          ) : (
            <div key={index}>
              <h3 className="row">
                <span>
                  The {result.kind} “<bdi>{result.name}</bdi>” {NOW[result.kind]}
                </span>
                {result.kind === "chat" && <button onClick={() => onOpen(result.conversation)}>Open it</button>}
              </h3>
              <ImportReport file={result} />
            </div>
          ),
        )}
        <p>{imports.busy ? "Reading…" : <button onClick={() => useImports.setState({ results: [] })}>Close</button>}</p>
      </section>
    )
  );
}

export function RoleplayView(): ReactNode {
  const section = useLooking((looking) => looking.section);
  const [tab] = TABS.find(([name]) => name === section) ?? TABS[0];
  const collection = useCollection();
  const problem = useProblem();
  return (
    <main className="page">
      <div className="row">
        <Segments label="Roleplay" options={TABS} value={tab} onChange={(name) => goTo("roleplay", name)} />
        <span className="push small">Drop cards, lorebooks, presets or chats on this page, or</span>
        <FileButton onFile={(file) => importFiles([file])}>Choose a file</FileButton>
      </div>
      <div className="stack scrolls" tabIndex={0} role="group" aria-label="Roleplay">
        <Problem>{problem ?? collection.error ?? collection.reply?.problem}</Problem>
        {tab === "characters" && (
          <>
            <Results />
            <div className="roleplay-files">
              <Characters onPlay={() => goTo("chat")} />
              <div className="stack">
                <Persona />
                <Lorebooks />
                <Presets />
                <Chats onOpen={onOpen} />
              </div>
            </div>
          </>
        )}
        {tab === "diagnosis" && <DiagnosisView />}
        {tab === "client" && <OwnClient />}
      </div>
    </main>
  );
}
