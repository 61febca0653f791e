import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import type { Inspection, StageReport } from "../api/types";
import { stageLabel } from "../dials/describe";
import { inWords } from "../language/sentences";
import { count, decimal, exact, percent } from "../shared/format";
import { dialTable } from "../state/tables";

function remark({ name, value, skipped, acted, changed_favourite }: StageReport): string {
  if (skipped) return t`skipped`;
  if (name === "format" && value !== undefined) return t`allows ${percent(value)}`;
  if (changed_favourite) return t`new favourite`;
  if (value === undefined) return acted ? "" : t`did nothing`;
  if (name === "adaptive_p") return t`aims at ${percent(value)}`;
  if (name === "xtc") return t`rolled ${decimal(value, 2)}`;
  return name === "mirostat" ? t`limit ${decimal(value, 1)} bits` : t`at ${exact(Number(value.toPrecision(3)))}`;
}

interface Props {
  funnel: Inspection;
  chosen: string;
  onChoose: (stage: string) => void;
}

/** How many tokens each stage left. Choosing a stage shows the odds as they stood after it. */
export function Stages({ funnel, chosen, onChoose }: Props): ReactNode {
  const table = dialTable();
  // On a logarithmic scale, since the funnel narrows from a hundred thousand to one.
  const bar = (kept: number): ReactNode => (
    <span className="neck">
      <span style={{ width: `${2 + (98 * Math.log(kept)) / Math.log(Math.max(2, funnel.vocabulary))}%` }} />
    </span>
  );
  return (
    <ol className="stages">
      <li className="stage-row">
        <span>{t`Every token`}</span>
        {bar(funnel.vocabulary)}
        <b>{count(funnel.vocabulary)}</b>
      </li>
      {funnel.stages.map((stage) => (
        <li key={stage.name}>
          <button
            className={stage.name === chosen ? "bare stage-row chosen" : "bare stage-row"}
            data-stage={stage.name}
            aria-current={stage.name === chosen}
            title={stage.skipped ? inWords(stage.skipped) : t`Show the odds after this stage`}
            onClick={() => onChoose(stage.name === chosen ? "" : stage.name)}
          >
            <span>
              {stageLabel(stage.name, table)} <span className="small">{remark(stage)}</span>
            </span>
            {bar(stage.kept)}
            <b>{count(stage.kept)}</b>
          </button>
        </li>
      ))}
    </ol>
  );
}
