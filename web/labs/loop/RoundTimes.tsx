import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { bytes, count, fineDuration, plural } from "../../shared/format";
import { Bar } from "../Bar";
import { Fold } from "../../shared/Fold";
import type { Round } from "./useRounds";

const SHOWN_DECODES = 3;

interface Props {
  rounds: Round[];
  ideal: boolean;
  onIdeal: (ideal: boolean) => void;
}

/** How long the prefill and the latest decodes took, and what each had to read. */
export function RoundTimes({ rounds, ideal, onIdeal }: Props): ReactNode {
  const shown = rounds
    .map((round, index) => ({ ...round, name: index === 0 ? t`Prefill` : t`Decode ${index}` }))
    .filter((_, index) => index === 0 || index >= rounds.length - SHOWN_DECODES);
  const state = rounds[0]?.state_bytes ?? 0;
  const longest = Math.max(...shown.flatMap(({ ms, idealMs = 0 }) => [ms, ideal ? idealMs : 0]));
  return (
    <section className="card round-times" aria-label={t`The time of each round`}>
      <div className="row">
        <h3>{t`Measured here and now`}</h3>
        <label
          className="row push"
          title={t`Worked out from how fast this machine was measured to read and to do sums`}
        >
          <input type="checkbox" checked={ideal} onChange={(event) => onIdeal(event.target.checked)} />
          {t`Beside this machine's ceiling`}
        </label>
      </div>
      {shown.map(({ name, passed, ms, idealMs }) => (
        <div key={name}>
          <ul className="measured">
            <Bar label={`${name}, ${plural(passed.length, "token")}`} share={ms / longest}>
              {fineDuration(ms)}
            </Bar>
          </ul>
          {ideal && idealMs !== undefined && (
            <ul className="ideal">
              <Bar label={t`at best, worked out`} share={idealMs / longest}>
                {fineDuration(idealMs)}
              </Bar>
            </ul>
          )}
        </div>
      ))}
      <Fold name="bytes" title={t`The bytes that each round read`}>
        <table className="round-figures">
          <thead>
            <tr>
              {[t`Round`, t`Tokens in`, t`Weights read`, t`Cache read`, t`Cache now`].map((head) => (
                <th key={head}>{head}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((round) => (
              <tr key={round.name}>
                <th>{round.name}</th>
                <td>{count(round.passed.length)}</td>
                <td>{bytes(round.weight_bytes_read)}</td>
                <td>{bytes(round.cache_bytes_read)}</td>
                <td>{bytes(round.cache_bytes)}</td>
              </tr>
            ))}
          </tbody>
        </table>
        <p className="small">
          {t`These are worked out from the model's real sizes.`}
          {state > 0 && t` Each round also reads a state of ${bytes(state)}, which never grows.`}
        </p>
      </Fold>
    </section>
  );
}
