import { t } from "@lingui/core/macro";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";

import { api } from "../api/client";
import { cache } from "../api/transport";
import type { Leash } from "../api/types";
import { useList } from "../state/lists";
import { WholeField } from "./NumberField";

const GUARDS = [
  {
    name: "loop_repeats",
    label: t`End a loop`,
    unit: t`rounds`,
    limits: { min: 2, max: 1000 },
    does: t`Ends an answer that says the same thing this many times in a row. Lists, tables and refrains do not count.`,
  },
  {
    name: "reasoning_tokens",
    label: t`Limit reasoning`,
    unit: t`tokens`,
    limits: { min: 0, max: 2_000_000 },
    does: t`Closes a model's reasoning after this many tokens, so that it gets to its answer.`,
  },
] as const;

/** The leash is kept for each model. */
export function LeashDials(): ReactNode {
  const { reply: saved } = useList(api.leash());
  // Saves of one scope go one after another, so the last change is the one that stays.
  const save = useMutation({ mutationFn: api.saveLeash, scope: { id: "leash" }, networkMode: "always" }, cache);
  if (!saved) return null;
  const { usual } = saved;
  const leash = save.variables ?? saved.leash;
  const problem = save.error?.message;
  const set = (name: keyof Leash, value: number | null): void => save.mutate({ ...leash, [name]: value });
  return (
    <details>
      <summary>
        <b>{t`Leash`}</b> <span className="small">{t`Loops, reasoning. Kept for this model`}</span>
      </summary>
      <div className="dial-group">
        {GUARDS.map(({ name, label, unit, limits, does }) => (
          <div key={name} className="dial">
            <div className="dial-head">
              <label className="row">
                <input
                  type="checkbox"
                  checked={leash[name] !== null}
                  onChange={(event) => set(name, event.target.checked ? usual[name] : null)}
                />
                <b>{label}</b>
              </label>
              <span className="push small">{unit}</span>
              <WholeField
                label={`${label}: ${unit}`}
                placeholder={t`off`}
                value={leash[name]}
                {...limits}
                onChange={(value) => set(name, value)}
              />
            </div>
            <p className="small">{does}</p>
          </div>
        ))}
        {problem && <p className="problem">{problem}</p>}
      </div>
    </details>
  );
}
