import { t } from "@lingui/core/macro";
import { type ReactNode, useState } from "react";

import { api } from "../api/client";
import type { PresetFile } from "../api/roleplay";
import { saveFile } from "../api/transport";
import type { Dials } from "../api/types";
import { inWords } from "../language/sentences";
import { once } from "../state/once";
import { Problem } from "../shared/Problem";
import { useCollection, usePresets } from "../state/lists";
import { useAttempt } from "../state/useAttempt";
import { sameDials, sameValue } from "./describe";

/** The imported preset that these dials were most likely tuned from. */
function nearest(files: PresetFile[], dials: Dials): PresetFile | undefined {
  const distance = (file: PresetFile): number =>
    Object.keys(dials).filter((name) => !sameValue(dials[name], file.dials[name])).length;
  return files.toSorted((a, b) => distance(a) - distance(b))[0];
}

export function PresetExport({ dials }: { dials: Dials }): ReactNode {
  const files = (useCollection().reply?.files ?? []).filter((file) => file.kind === "preset");
  const saved = usePresets().findLast((preset) => preset.saved && sameDials(dials, preset.dials));
  const [chosen, setChosen] = useState<string>();
  const [exported, setExported] = useState<{ dials: Dials; notes: string[] }>();
  const { error, attempt } = useAttempt();
  const base = chosen === undefined ? nearest(files, dials) : files.find(({ id }) => id === chosen);

  async function save(): Promise<void> {
    const { file, notes } = await api.exportPreset(dials, base?.id ?? null);
    saveFile(`${saved?.name ?? (base ? `${base.name} (tuned)` : "See It Think")}.json`, new Blob([file]));
    setExported({ dials, notes });
  }

  return (
    <>
      <div className="row preset-export">
        <button onClick={() => void once("export a preset", () => attempt(save()))}>{t`Export for SillyTavern`}</button>
        {files.length > 0 && (
          <select
            aria-label={t`The preset whose other fields it keeps`}
            value={base?.id ?? ""}
            onChange={(event) => setChosen(event.target.value)}
          >
            {files.map(({ id, name }) => (
              <option key={id} value={id}>
                {t`on top of ${name}`}
              </option>
            ))}
            <option value="">{t`as a new preset`}</option>
          </select>
        )}
      </div>
      {exported && sameDials(dials, exported.dials) && (
        <p className="small" role="status">
          {exported.notes.map(inWords).join(" ")}
        </p>
      )}
      <Problem>{error}</Problem>
    </>
  );
}
