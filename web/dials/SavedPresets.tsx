import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { api } from "../api/client";
import type { Dials, Preset } from "../api/types";
import { LineForm } from "../shared/LineForm";
import { Problem } from "../shared/Problem";
import { useList, usePresets } from "../state/lists";
import { once } from "../state/once";
import { PresetExport } from "./PresetExport";

/** Names that differ only in case or spaces would look like twins in the menu. */
const plainly = (name: string): string => name.trim().replace(/\s+/g, " ").toLowerCase();

async function save(typed: string, dials: Dials, presets: Preset[]): Promise<unknown> {
  const used = presets.findLast(({ name }) => plainly(name) === plainly(typed));
  if (used && !used.saved) throw new Error(t`“${used.name}” comes with the program. Give yours another name.`);
  if (used && !confirm(t`Replace the preset “${used.name}”?`)) return undefined;
  return api.savePreset(used?.name ?? typed.trim(), dials);
}

export function SavedPresets({ dials }: { dials: Dials }): ReactNode {
  const presets = usePresets();
  const { reply, error, attempt } = useList(api.presets());
  const problem = error ?? reply?.problem;
  return (
    <div className="dial">
      <b>{t`Your presets`}</b>
      <ul className="row">
        {presets
          .filter((preset) => preset.saved)
          .map(({ name }) => (
            <li key={name} className="item">
              {name}
              <button
                className="bare"
                aria-label={t`Delete the preset ${name}`}
                onClick={() =>
                  confirm(t`Delete the preset “${name}”?`) &&
                  void once("delete a preset", () => attempt(api.deletePreset(name)))
                }
              >
                ×
              </button>
            </li>
          ))}
      </ul>
      <LineForm
        label={t`A name for these dials`}
        button={t`Save`}
        onSubmit={(name) => attempt(save(name, dials, presets))}
      />
      <Problem>{problem}</Problem>
      <PresetExport dials={dials} />
    </div>
  );
}
