import type { ReactNode } from "react";

import { api } from "../api/client";
import { LineForm } from "../shared/LineForm";
import { usePresetList, usePresets } from "../state/lists";
import { useSetup } from "../state/setup";

export function SavedPresets(): ReactNode {
  const presets = usePresets();
  const dials = useSetup((setup) => setup.dials);
  const problem = usePresetList((list) => list.error ?? list.reply?.problem);
  const change = (work: Promise<unknown>): void => void usePresetList.getState().attempt(work);
  return (
    <div className="dial">
      <b>Your presets</b>
      <ul className="row">
        {presets
          .filter((preset) => preset.saved)
          .map(({ name }) => (
            <li key={name} className="item">
              {name}
              <button
                className="bare"
                aria-label={`Delete the preset ${name}`}
                onClick={() => change(api.deletePreset(name))}
              >
                ×
              </button>
            </li>
          ))}
      </ul>
      <LineForm label="A name for these dials" button="Save" onSubmit={(name) => change(api.savePreset(name, dials))} />
      {problem && <p className="problem">{problem}</p>}
    </div>
  );
}
