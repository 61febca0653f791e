import type { ReactNode } from "react";

import type { Ability } from "../api/types";
import { BpeLab } from "./bpe/BpeLab";
import { InsideLab } from "./InsideLab";
import type { LaterLabProps } from "./LabsView";
import { LoopLab } from "./loop/LoopLab";
import { PickLab } from "./pick/PickLab";
import { SettingsLab } from "./pick/SettingsLab";
import { ReadingLab } from "./read/ReadingLab";
import { CheatSheet } from "./reference/CheatSheet";
import { Glossary } from "./reference/Glossary";
import { TrainLab } from "./train/TrainLab";
import { TO_RUN_A_TEXT, whyOff } from "./whyOff";

/** Every page of Learn but lab 1. */
export function LaterLab({ lab, table, model, lessons }: LaterLabProps): ReactNode {
  function needing(abilities: Ability[], page: ReactNode): ReactNode {
    const why = whyOff(model, abilities);
    return why ? <p className="waiting quiet">{why}</p> : page;
  }
  return {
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
  }[lab];
}
