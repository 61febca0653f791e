import { t } from "@lingui/core/macro";
import { type ReactNode, useState } from "react";

import { insideApi, type Vector } from "../api/inside";
import { asWritten } from "../language/sentences";
import { FileButton } from "../shared/FileButton";
import { Fold, setFold } from "../shared/Fold";
import { Problem } from "../shared/Problem";
import { TextBox } from "../shared/TextBox";
import { isUnmade, useEditsInHand, useVectors, withVector } from "../state/edits";
import { once } from "../state/once";
import type { Target } from "../state/useFocus";
import { TriedEdits } from "./TriedEdits";

const layersOf = ({ layers }: Vector): string =>
  layers.length > 1 ? t`layers ${Math.min(...layers)} to ${Math.max(...layers)}` : t`layer ${layers.join()}`;

function OwnExamples({ make }: { make: (work: Promise<Vector>) => Promise<unknown> }): ReactNode {
  const [examples, setExamples] = useState({ name: "", toward: "", away: "" });
  const [busy, setBusy] = useState(false);
  const box = (field: keyof typeof examples, label: string): ReactNode => (
    <TextBox label={label} value={examples[field]} onChange={(text) => setExamples({ ...examples, [field]: text })} />
  );
  async function submit(): Promise<void> {
    setBusy(true);
    await make(insideApi.makeVector(examples));
    setBusy(false);
  }
  return (
    <>
      {box("name", t`Its name`)}
      {box("toward", t`Toward: a few examples, one on each line`)}
      {box("away", t`Away from: sentences like those, but without that quality`)}
      <div className="row">
        <button
          className="main"
          disabled={busy}
          onClick={() => void once("make a vector", submit)}
        >{t`Make the slider`}</button>
        {busy && <progress aria-label={t`Trying layers and strengths`} />}
      </div>
    </>
  );
}

/** The directions that the model can be steered in. Each one that is chosen gets a slider beside the dials. */
export function Steer({ target }: { target: Target }): ReactNode {
  const { reply: list, error, attempt } = useVectors();
  const { edits, tryOut } = useEditsInHand();
  if (!list) return <Problem>{error}</Problem>;
  const steers = (id: string): boolean => edits.steer.some(({ vector }) => vector === id);
  const choices = [
    ...list.ready_made,
    ...list.vectors.filter(({ id }) => !list.ready_made.some((pair) => pair.id === id)),
  ];

  async function add(work: Promise<Vector>): Promise<void> {
    const vector = await attempt(work);
    if (!vector) return;
    setFold("examples", false);
    tryOut(withVector(edits, vector.id, 1));
  }
  function remove(vector: Vector): void {
    if (!confirm(t`Delete “${vector.name}”? Answers that it steered keep their own copies.`)) return;
    tryOut(withVector(edits, vector.id));
    void attempt(insideApi.deleteVector(vector.id));
  }
  return (
    <div className="scrolls stack">
      <p className="finding">{t`Push the model's state toward some examples, at every token.`}</p>
      <div className="row" role="group" aria-label={t`Steer toward`}>
        {choices.map(({ id, name }) => (
          <button
            key={id}
            dir="auto"
            aria-pressed={steers(id)}
            onClick={() =>
              void once("choose a vector", () =>
                Promise.resolve(tryOut(withVector(edits, id, steers(id) ? undefined : 1))),
              )
            }
          >
            {asWritten(name)}
          </button>
        ))}
        {edits.steer.some(({ vector }) => isUnmade(vector, list)) && (
          <span className="quiet">{t`The first time, the model measures where and how hard to push.`}</span>
        )}
      </div>
      <TriedEdits target={target} />
      <Problem>{error}</Problem>
      <Fold name="examples" title={t`From your own examples`}>
        <OwnExamples make={add} />
      </Fold>
      <Fold name="vectors" title={t`Files for llama.cpp`}>
        <ul className="vectors">
          {list.vectors.map((vector) => (
            <li key={vector.id} className="row">
              <b dir="auto">{vector.name}</b>
              <span className="quiet">{layersOf(vector)}</span>
              <button className="push" onClick={() => void attempt(insideApi.exportVector(vector))}>{t`Export`}</button>
              <button onClick={() => remove(vector)}>{t`Delete`}</button>
            </li>
          ))}
        </ul>
        <div className="row">
          <FileButton onFile={(file) => add(insideApi.importVector(file))}>{t`Import a control vector`}</FileButton>
        </div>
      </Fold>
    </div>
  );
}
