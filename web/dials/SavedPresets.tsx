import type { ReactNode } from "react";

import { api } from "../api/client";
import { LineForm } from "../shared/LineForm";
import { useWall } from "../state/context";

export function SavedPresets(): ReactNode {
  const { choices, presets, actions } = useWall();
  const change = (work: Promise<unknown>): void => void actions.attempt(work).then(presets.reload);
  return (
    <div className="dial">
      <b>Your presets</b>
      <ul className="row">
        {presets.presets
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
      <LineForm
        label="A name for these dials"
        button="Save"
        onSubmit={(name) => change(api.savePreset(name, choices.dials))}
      />
      {presets.problem && <p className="problem">{presets.problem}</p>}
    </div>
  );
}
