import "./roleplay.css";

import { type ReactNode, useEffect } from "react";

import { FileButton } from "../shared/FileButton";
import { Problem } from "../shared/Problem";
import { Segments } from "../shared/Segments";
import { IS_SITE } from "../site/isSite";
import { useCollection } from "../state/lists";
import { goTo, useLooking } from "../state/looking";
import { useProblem } from "../state/problem";
import { Characters } from "./Characters";
import { DiagnosisView } from "./diagnosis/DiagnosisView";
import { ImportOutcomes } from "./ImportOutcomes";
import { importFiles } from "./imports";
import { Chats, Lorebooks, Presets } from "./OtherFiles";
import { OwnClient } from "./OwnClient";
import { Persona } from "./Persona";
import { WhichChat } from "./WhichChat";

const ALL_TABS = [
  ["characters", "Characters"],
  ["diagnosis", "Diagnosis"],
  ["client", "Your own client"],
] as const;
const TABS = IS_SITE ? ALL_TABS.slice(0, -1) : ALL_TABS;

export function RoleplayView(): ReactNode {
  const section = useLooking((looking) => looking.section);
  const [tab] = TABS.find(([name]) => name === section) ?? ALL_TABS[0];
  const collection = useCollection();
  const problem = useProblem();
  // Another tab may have imported or deleted files meanwhile.
  useEffect(() => void useCollection.getState().reload(), []);
  return (
    <main className="page">
      <div className="row">
        <Segments label="Roleplay" options={TABS} value={tab} onChange={(name) => goTo("roleplay", name)} />
        {tab === "characters" && (
          <>
            <span className="push small drop-hint">Drop cards, lorebooks, presets or chats on this page, or</span>
            <FileButton onFile={(file) => importFiles([file])}>Import a file</FileButton>
          </>
        )}
      </div>
      <div className="stack scrolls" tabIndex={0} role="group" aria-label="Roleplay">
        <Problem>{problem ?? collection.error ?? collection.reply?.problem}</Problem>
        {tab === "characters" && (
          <>
            <ImportOutcomes />
            <div className="roleplay-files">
              <Characters />
              <div className="stack">
                <WhichChat />
                <Persona />
                <Lorebooks />
                <Presets />
                <Chats />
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
