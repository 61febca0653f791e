import "../inspector/inspector.css";
import "../answer/answer.css";
import "../dials/dials.css";
import "./labs.css";

import { t } from "@lingui/core/macro";
import type { ComponentType, ReactNode } from "react";

import type { DialTable, Model } from "../api/types";
import { Choice } from "../shared/Choice";
import { goTo, useLooking } from "../state/looking";
import { LabCode } from "./LabCode";
import { TokensLab } from "./tokens/TokensLab";

/** A lab's place in this list, from 1, is the number by which the C++ marks its code. */
const LABS = [
  ["tokens", t`1 Tokens`],
  ["vocabulary", t`2 Build a vocabulary`],
  ["pick", t`3 Pick the next token`],
  ["loop", t`4 The generation loop`],
  ["settings", t`5 Three settings`],
  ["train", t`6 Train a model`],
  ["inside", t`Inside`],
  ["read", t`Read a text`],
  ["lessons", t`Lessons`],
  ["glossary", t`Glossary`],
  ["sheet", t`Cheat sheet`],
] as const;

export interface LaterLabProps {
  lab: Exclude<(typeof LABS)[number][0], "tokens">;
  table: DialTable;
  /** `model` and `lessons` are unset while there is no model. */
  model?: Model | undefined;
  lessons?: ReactNode;
}

interface Props extends Omit<LaterLabProps, "lab"> {
  /** The site fetches the later labs when they are opened, so that lab 1 works sooner. */
  Later: ComponentType<LaterLabProps>;
}

export function LabsView({ table, model, lessons, Later }: Props): ReactNode {
  const linked = useLooking((looking) => looking.section);
  const [lab] = LABS.find(([name]) => name === linked) ?? LABS[0];
  return (
    <main className="page">
      <div className="lab-tabs">
        <Choice label={t`Lab`} options={LABS} value={lab} onChange={(name) => goTo("labs", name)} />
      </div>
      <div
        key={lab === "train" ? lab : `${lab} ${model?.identity}`}
        className="lab stack scrolls pictured"
        data-lab={lab}
        tabIndex={0}
        role="group"
        aria-label={t`The lab`}
      >
        {lab === "tokens" ? <TokensLab model={model} /> : <Later {...{ lab, table, model, lessons }} />}
        <LabCode number={LABS.findIndex(([name]) => name === lab) + 1} />
      </div>
    </main>
  );
}
