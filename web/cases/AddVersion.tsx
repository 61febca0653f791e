import { t } from "@lingui/core/macro";
import { type ReactNode, useState } from "react";

import { casesApi } from "../api/cases";
import { ModelChoice } from "../shared/ModelChoice";
import { TextBox } from "../shared/TextBox";
import { editsInWords } from "../shared/variants";
import { isEmpty, NO_EDITS } from "../state/edits";
import { type Precision, PRECISIONS } from "../state/precisions";
import { useModel } from "../state/server";
import { useSetup } from "../state/setup";
import { onTable } from "./actions";

/** A new column. It starts as the wall is set up now. */
export function AddVersion({ onDone }: { onDone: () => void }): ReactNode {
  const { chats, engine } = useModel();
  const kept = useSetup((setup) => setup.edits);
  const [system, setSystem] = useState(useSetup((setup) => setup.system));
  const [model, setModel] = useState<string>();
  const [precision, setPrecision] = useState<Precision>();
  const [edited, setEdited] = useState(true);
  const mayEdit = model === undefined && !isEmpty(kept);

  const add = (): Promise<unknown> =>
    casesApi.addVersion({
      system: chats || model ? system : null,
      model: model ?? null,
      precision: precision ?? null,
      edits: mayEdit && edited ? kept : NO_EDITS,
    });
  return (
    <section className="card stack" aria-label={t`A new version`}>
      {(chats || model) && <TextBox label={t`Its system prompt`} value={system} onChange={setSystem} />}
      <div className="row">
        <ModelChoice label={t`Its model`} none={t`The model in use`} value={model} onChange={setModel} />
        {(engine.host === null || model) && (
          <select
            aria-label={t`Its precision`}
            value={precision ?? ""}
            onChange={({ target }) => setPrecision(PRECISIONS.find(([name]) => name === target.value)?.[0])}
          >
            <option value="">{t`The usual precision`}</option>
            {PRECISIONS.filter(([name]) => name !== "stored").map(([name, label]) => (
              <option key={name} value={name}>
                {label}
              </option>
            ))}
          </select>
        )}
        {mayEdit && (
          <label className="row">
            <input type="checkbox" checked={edited} onChange={({ target }) => setEdited(target.checked)} />
            {t`With the chat's edits: ${editsInWords(kept.summary)}`}
          </label>
        )}
        <button className="push" onClick={onDone}>{t`Cancel`}</button>
        <button
          className="main"
          onClick={() => void onTable("add a version", add).then((done) => done && onDone())}
        >{t`Add it`}</button>
      </div>
    </section>
  );
}
