import "../why/why.css";
import "./diff.css";

import { t } from "@lingui/core/macro";
import { type ReactNode, useState } from "react";

import type { OtherSide } from "../api/why";
import { ModelChoice } from "../shared/ModelChoice";
import { PRECISIONS } from "../state/precisions";
import { Segments } from "../shared/Segments";
import { NO_EDITS, sameEdits, useEditsInHand } from "../state/edits";
import type { Answer } from "../state/feed";
import { useModel } from "../state/server";
import { useDetail } from "../state/useDetail";
import { DiffResult } from "./DiffResult";
import { OtherPrompt } from "./OtherPrompt";
import { PromptChange } from "./PromptChange";

/** One answer, read again under another precision, prompt or model. */
export function Diff({ answer }: { answer: Answer }): ReactNode {
  const { engine, precision, one_precision } = useModel();
  const [change, setChange] = useDetail("change");
  const [otherModel, setOtherModel] = useDetail("other_model");
  const [prompt, setPrompt] = useDetail("other_prompt");
  const [editing, setEditing] = useState(false);
  const { edits } = useEditsInHand();
  if (!answer.ending) return <p className="waiting quiet">{t`This can start when the answer ends.`}</p>;
  const fixed = engine.host !== null || one_precision;
  const precisions = PRECISIONS.filter(([name]) => !fixed && name !== precision && name !== "stored");
  const [otherPrecision] = precisions.find(([name]) => name === change) ?? [];
  const writes = change === "prompt" && (editing || !prompt);
  let other: OtherSide | undefined = otherPrecision && { other_precision: otherPrecision };
  const editings: [string, string][] = answer.model.edits ? [["plain", t`No edits`]] : [];
  if (!sameEdits(edits) && !sameEdits(edits, answer.model.edits)) editings.push(["edits", t`These edits`]);
  if (editings.some(([name]) => name === change)) other = { other_edits: change === "plain" ? NO_EDITS : edits };
  if (change === "model" && otherModel) other = { other_model: otherModel };
  if (change === "prompt" && prompt && !editing) other = { other_text: prompt.question, other_system: prompt.system };

  return (
    <>
      <div className="row diff-tools">
        <span className="quiet">{t`Read it again with`}</span>
        <Segments<string>
          label={t`What to change`}
          options={[...editings, ...precisions, ["prompt", t`Other prompt`], ["model", t`Other model`]]}
          value={change}
          onChange={setChange}
        />
        {change === "model" && (
          <ModelChoice
            label={t`The other model`}
            none={t`Choose one`}
            value={otherModel}
            onChange={(name) => setOtherModel(name ?? "")}
          />
        )}
        {change === "prompt" && other && <button onClick={() => setEditing(true)}>{t`Edit it`}</button>}
      </div>
      {writes && (
        <OtherPrompt
          answer={answer}
          before={prompt}
          onDone={(next) => {
            setPrompt(next);
            setEditing(false);
          }}
        />
      )}
      {other && (
        <DiffResult key={JSON.stringify(other)} answer={answer.id} other={other}>
          {change === "prompt" && prompt && <PromptChange answer={answer} other={prompt} />}
        </DiffResult>
      )}
      {!change && (
        <p className="waiting quiet">
          {t`Change one thing, and see how the odds of this same answer move.`}
          {engine.host !== null && t` Each try sends ${engine.label} two requests.`}
        </p>
      )}
    </>
  );
}
