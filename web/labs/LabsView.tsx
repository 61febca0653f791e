import "../inspector/inspector.css";
import "../answer/answer.css";
import "../dials/dials.css";
import "./labs.css";

import type { ReactNode } from "react";

import type { Ability, DialTable, Model } from "../api/types";
import { Choice } from "../shared/Choice";
import { goTo, useLooking } from "../state/looking";
import { BpeLab } from "./bpe/BpeLab";
import { InsideLab } from "./InsideLab";
import { LabCode } from "./LabCode";
import { LoopLab } from "./loop/LoopLab";
import { PickLab } from "./pick/PickLab";
import { SettingsLab } from "./pick/SettingsLab";
import { ReadingLab } from "./ReadingLab";
import { CheatSheet } from "./reference/CheatSheet";
import { Glossary } from "./reference/Glossary";
import { TokensLab } from "./tokens/TokensLab";
import { TrainLab } from "./train/TrainLab";
import { TO_RUN_A_TEXT, whyOff } from "./whyOff";

/** A lab's place in this list, from 1, is the number by which the C++ marks its code. */
const LABS = [
  ["tokens", "1 Tokens"],
  ["vocabulary", "2 Build a vocabulary"],
  ["pick", "3 Pick the next token"],
  ["loop", "4 The generation loop"],
  ["settings", "5 Three settings"],
  ["train", "6 Train a model"],
  ["inside", "Inside"],
  ["read", "Read a text"],
  ["lessons", "Lessons"],
  ["glossary", "Glossary"],
  ["sheet", "Cheat sheet"],
] as const;

interface Props {
  table: DialTable;
  /** `model` and `lessons` are unset while there is no model. */
  model?: Model;
  lessons?: ReactNode;
}

export function LabsView({ table, model, lessons }: Props): ReactNode {
  const linked = useLooking((looking) => looking.section);
  const [lab] = LABS.find(([name]) => name === linked) ?? LABS[0];
  function needing(abilities: Ability[], page: ReactNode): ReactNode {
    const why = whyOff(model, abilities);
    return why ? <p className="waiting quiet">{why}</p> : page;
  }
  const pages: Record<typeof lab, ReactNode> = {
    tokens: <TokensLab model={model} />,
    vocabulary: <BpeLab />,
    pick: needing(["every_score"], <PickLab />),
    loop: <LoopLab model={model} />,
    settings: needing(["every_score"], <SettingsLab />),
    train: <TrainLab />,
    inside: needing(TO_RUN_A_TEXT, <InsideLab />),
    read: needing(["text_scoring"], <ReadingLab />),
    lessons: needing([], lessons),
    glossary: <Glossary table={table} />,
    sheet: <CheatSheet table={table} />,
  };
  return (
    <main className="page">
      <div className="lab-tabs">
        <Choice label="Lab" options={LABS} value={lab} onChange={(name) => goTo("labs", name)} />
      </div>
      <div
        key={lab === "train" ? lab : `${lab} ${model?.identity}`}
        className="lab stack scrolls"
        data-lab={lab}
        tabIndex={0}
        role="group"
        aria-label="The lab"
      >
        {pages[lab]}
        <LabCode number={LABS.findIndex(([name]) => name === lab) + 1} />
      </div>
    </main>
  );
}
