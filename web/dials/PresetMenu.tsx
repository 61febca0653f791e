import type { ReactNode } from "react";

import type { Dials } from "../api/types";
import { usePresets } from "../state/lists";
import { sameValue } from "./describe";

interface Props {
  label: string;
  dials: Dials;
  onChange: (dials: Dials) => void;
}

export function PresetMenu({ label, dials, onChange }: Props): ReactNode {
  const presets = usePresets();
  const matching = presets.findLastIndex((preset) =>
    Object.keys(dials).every((name) => sameValue(dials[name], preset.dials[name])),
  );
  return (
    <select
      aria-label={label}
      value={matching}
      onChange={(event) => onChange(presets[Number(event.target.value)]?.dials ?? dials)}
    >
      {matching < 0 && <option value={-1}>Your own settings</option>}
      {presets.map((preset, index) => (
        <option key={index} value={index}>
          {preset.name}
        </option>
      ))}
    </select>
  );
}
