import "./roleplay.css";

import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { IS_SITE } from "../api/isSite";
import { FileButton } from "../shared/FileButton";
import { Problem } from "../shared/Problem";
import { Segments } from "../shared/Segments";
import { useCollection } from "../state/lists";
import { goTo, useLooking } from "../state/looking";
import { useProblem } from "../state/problem";
import { Characters } from "./Characters";
import { DiagnosisView } from "./diagnosis/DiagnosisView";
import { ImportOutcomes } from "./ImportOutcomes";
import { importFiles } from "./imports";
import { Chats, Lorebooks, Presets } from "./OtherFiles";
import { Persona } from "./Persona";
import { WhichChat } from "./WhichChat";

const TABS = [
  ["characters", t`Characters`],
  ["diagnosis", t`Diagnosis`],
] as const;

export function RoleplayView(): ReactNode {
  const section = useLooking((looking) => looking.section);
  const [tab] = TABS.find(([name]) => name === section) ?? TABS[0];
  const collection = useCollection();
  const problem = useProblem();
  return (
    <main className="page">
      <div className="row">
        <Segments label={t`Roleplay`} options={TABS} value={tab} onChange={(name) => goTo("roleplay", name)} />
        {!IS_SITE && (
          <button className="plain link" onClick={() => goTo("models", "client")}>{t`Connect SillyTavern`}</button>
        )}
        {tab === "characters" && (
          <>
            <span className="push small drop-hint">{t`Drop cards, lorebooks, presets or chats on this page, or`}</span>
            <FileButton onFile={(file) => importFiles([file])}>{t`Import a file`}</FileButton>
          </>
        )}
      </div>
      <div className="stack scrolls" tabIndex={0} role="group" aria-label={t`Roleplay`}>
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
      </div>
    </main>
  );
}
