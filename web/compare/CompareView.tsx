import "./compare.css";

import type { ReactNode } from "react";

import { AnswerStatus } from "../answer/AnswerStatus";
import { AnswerText } from "../answer/AnswerText";
import type { Dials } from "../api/types";
import { describeDials } from "../dials/describe";
import { BasicDials } from "../dials/DialBar";
import { PresetMenu } from "../dials/PresetMenu";
import { useWallFocus } from "../state/looking";
import { fill, useDialTable, useShown } from "../state/server";
import { currentSetup, setDials } from "../state/setup";
import { type Comparison, MOST_COLUMNS, useComparison } from "./useComparison";

function Column({ comparison, index, dials }: { comparison: Comparison; index: number; dials: Dials }): ReactNode {
  const table = useDialTable();
  const focus = useWallFocus();
  const answer = comparison.answers[index];
  const set = (next: Dials): void => comparison.setColumns(comparison.columns.with(index, next));
  return (
    <section className="column" aria-label={`Setting ${index + 1}`}>
      <details>
        <summary>{describeDials(dials, table).join(" · ")}</summary>
        <div className="column-dials">
          <PresetMenu label={`Preset of setting ${index + 1}`} dials={dials} onChange={set} />
          <BasicDials dials={dials} onChange={set} />
          <button onClick={() => set(currentSetup().dials)}>Copy all the wall's dials</button>
          <button onClick={() => setDials(dials)}>Use these on the wall</button>
          {comparison.columns.length > 2 && (
            <button onClick={() => comparison.removeColumn(index)}>Remove this setting</button>
          )}
        </div>
      </details>
      {answer && (
        <>
          <AnswerText answer={answer} focus={focus} fill={fill} />
          <AnswerStatus answer={answer} />
        </>
      )}
    </section>
  );
}

export function CompareView(): ReactNode {
  const comparison = useComparison();
  const last = useShown();
  const { columns, answers } = comparison;
  const asked = answers.find((answer) => answer)?.question;
  const question = asked ?? last?.question;
  return (
    <>
      <div className="row">
        <h2 className="compared" dir="auto">
          {question ?? "Ask one question under each of these settings."}
        </h2>
        {columns.length < MOST_COLUMNS && (
          <button onClick={() => comparison.setColumns([...columns, currentSetup().dials])}>Add a setting</button>
        )}
        {question !== undefined && (
          <button onClick={() => void comparison.ask(question)}>
            {asked === undefined ? "Ask this of all" : "Ask all again"}
          </button>
        )}
      </div>
      <p className="small">Each column has its own dials: click its heading. All of them roll the same dice.</p>
      <div className="scrolls">
        <div className="columns">
          {columns.map((dials, index) => (
            <Column key={index} comparison={comparison} index={index} dials={dials} />
          ))}
        </div>
      </div>
    </>
  );
}
