import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import type { Dials } from "../api/types";
import { asWritten } from "../language/sentences";
import { usePresets } from "../state/lists";
import { tell } from "../state/problem";
import { dialTable } from "../state/tables";
import { sameDials } from "./describe";
import { withFormatOf } from "./format";

interface Props {
  label: string;
  dials: Dials;
  onChange: (dials: Dials) => void;
}

export function PresetMenu({ label, dials, onChange }: Props): ReactNode {
  const presets = usePresets();
  const table = dialTable();
  const applied = (own: Dials): Dials =>
    sameDials(own, withFormatOf(own, {}, table)) ? withFormatOf(own, dials, table) : own;
  // One that lost a token on the way to this model is not called by its name unless no other fits.
  const fitting = presets.filter((preset) => sameDials(dials, applied(preset.dials)));
  const matching = fitting.findLast(({ notice }) => !notice) ?? fitting.at(-1);
  const builtIn = new Set(presets.filter(({ saved }) => !saved).map(({ name }) => name));
  return (
    <select
      aria-label={label}
      value={matching ? presets.indexOf(matching) : -1}
      onChange={(event) => {
        const preset = presets[Number(event.target.value)];
        if (preset) onChange(applied(preset.dials));
        tell(preset?.notice ?? undefined);
      }}
    >
      {!matching && <option value={-1}>{t`Custom`}</option>}
      {presets.map(({ name, saved }, index) => (
        <option key={index} value={index}>
          {saved && builtIn.has(name.trim()) ? t`${name} (yours)` : saved ? name : asWritten(name)}
        </option>
      ))}
    </select>
  );
}
