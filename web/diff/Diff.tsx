import "../why/why.css";
import "./diff.css";

import { type ReactNode, useState } from "react";

import type { OtherSide } from "../api/why";
import { ModelChoice } from "../models/ModelChoice";
import { type Precision, PRECISIONS } from "../shared/precisions";
import { Segments } from "../shared/Segments";
import type { Answer } from "../state/feed";
import { useModel } from "../state/server";
import { DiffResult } from "./DiffResult";
import { OtherPrompt } from "./OtherPrompt";

type Change = Precision | "prompt" | "model";

/** One answer, read again under another precision, prompt or model. */
export function Diff({ answer }: { answer: Answer }): ReactNode {
  const { engine, precision } = useModel();
  const [change, setChange] = useState<Change>();
  const [other, setOther] = useState<OtherSide>();
  if (!answer.ending) return <p className="waiting quiet">This can start when the answer ends.</p>;
  const served = engine.host !== null;
  const precisions = PRECISIONS.filter(([name]) => !served && name !== precision && name !== "stored");
  const choose = (next: Change): void => {
    setChange(next);
    setOther(next === "prompt" || next === "model" ? undefined : { other_precision: next });
  };

  return (
    <>
      <div className="row diff-tools">
        <Segments<Change | undefined>
          label="What to change"
          options={[...precisions, ["prompt", "Other prompt"], ["model", "Other model"]]}
          value={change}
          onChange={(next) => next && choose(next)}
        />
        {change === "model" && (
          <ModelChoice
            label="The other model"
            none="Choose one"
            value={other?.other_model ?? undefined}
            onChange={(name) => setOther(name ? { other_model: name } : undefined)}
          />
        )}
        {change === "prompt" && other && <button onClick={() => setOther(undefined)}>Edit it</button>}
      </div>
      {change === "prompt" && <OtherPrompt answer={answer} hidden={other !== undefined} onDone={setOther} />}
      {other && <DiffResult key={JSON.stringify(other)} answer={answer.id} other={other} />}
      {!change && (
        <p className="waiting quiet">
          Change one thing, and see how the odds of this same answer move.
          {served && ` Each try sends ${engine.label} two requests.`}
        </p>
      )}
    </>
  );
}
