import { type ReactNode, useState } from "react";

import { api } from "../api/client";
import type { Leash } from "../api/types";
import { useLeashes } from "../state/lists";
import { useLatestReply } from "../state/useLatestReply";
import { WholeField } from "./NumberField";

const GUARDS = [
  {
    name: "loop_repeats",
    label: "End a loop",
    unit: "rounds",
    limits: { min: 2, max: 1000 },
    does: "Ends an answer that says the same thing this many times in a row. Lists, tables and refrains do not count.",
  },
  {
    name: "reasoning_tokens",
    label: "Limit reasoning",
    unit: "tokens",
    limits: { min: 0, max: 2_000_000 },
    does: "Closes a model's reasoning after this many tokens, so that it gets to its answer.",
  },
] as const;

/** The leash is kept for each model. */
export function LeashDials(): ReactNode {
  const saved = useLeashes((list) => list.reply);
  const [changed, setChanged] = useState<Leash>();
  const problem = useLatestReply(changed, (leash) => (leash ? api.saveLeash(leash) : Promise.resolve({}))).error;
  if (!saved) return null;
  const { leash, usual } = saved;
  const set = (name: keyof Leash, value: number | null): void => {
    const next = { ...leash, [name]: value };
    useLeashes.setState({ reply: { ...saved, leash: next } });
    setChanged(next);
  };
  return (
    <details>
      <summary>
        <b>Leash</b> <span className="small">Loops, reasoning. Kept for this model</span>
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
                placeholder="off"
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
