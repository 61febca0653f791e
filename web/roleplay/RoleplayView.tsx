import "./roleplay.css";

import type { ReactNode } from "react";

import { FileButton } from "../shared/FileButton";
import { Problem } from "../shared/Problem";
import { Segments } from "../shared/Segments";
import { useWall } from "../state/context";
import { Characters } from "./Characters";
import { DiagnosisView } from "./diagnosis/DiagnosisView";
import type { Diagnosing } from "./diagnosis/useDiagnosis";
import { ImportReport } from "./ImportReport";
import { Chats, Lorebooks, Presets } from "./OtherFiles";
import { OwnClient } from "./OwnClient";
import { Persona } from "./Persona";
import type { Imports } from "./useImports";

const TABS = [
  ["characters", "Characters and files"],
  ["diagnosis", "Diagnosis"],
  ["client", "Your own client"],
] as const;

export type RoleplayTab = (typeof TABS)[number][0];

const NOW = {
  character: "is in your library",
  lorebook: "is switched on",
  preset: "has set the dials",
  chat: "is saved",
};

interface Props {
  tab: RoleplayTab;
  onTab: (tab: RoleplayTab) => void;
  imports: Imports;
  diagnosing: Diagnosing;
  onChat: () => void;
  onOpen: (conversation: number) => void;
}

function Results({ imports, onOpen }: Pick<Props, "imports" | "onOpen">): ReactNode {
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
        <p>{imports.busy ? "Reading…" : <button onClick={imports.dismiss}>Close</button>}</p>
      </section>
    )
  );
}

export function RoleplayView({ tab, onTab, imports, diagnosing, onChat, onOpen }: Props): ReactNode {
  const { collection, actions } = useWall();
  return (
    <main className="page">
      <div className="row">
        <Segments label="Roleplay" options={TABS} value={tab} onChange={onTab} />
        <span className="push small">Drop cards, lorebooks, presets or chats on this page, or</span>
        <FileButton onFile={(file) => imports.take([file])}>Choose a file</FileButton>
      </div>
      <div className="stack scrolls" tabIndex={0} role="group" aria-label="Roleplay">
        <Problem>{actions.error ?? collection.error ?? collection.reply?.problem}</Problem>
        {tab === "characters" && (
          <>
            <Results imports={imports} onOpen={onOpen} />
            <div className="roleplay-files">
              <Characters onPlay={onChat} />
              <div className="stack">
                <Persona />
                <Lorebooks />
                <Presets />
                <Chats onOpen={onOpen} />
              </div>
            </div>
          </>
        )}
        {tab === "diagnosis" && <DiagnosisView diagnosing={diagnosing} />}
        {tab === "client" && <OwnClient />}
      </div>
    </main>
  );
}
