import { type ReactNode, useState } from "react";

import { labApi, type LoopStep } from "../../api/labs";
import { bytes, count, fineDuration, plural } from "../../shared/format";
import { Problem } from "../../shared/Problem";
import { Stepper } from "../../shared/Stepper";
import { TokenLabel } from "../../shared/TokenLabel";
import { useLatestReply } from "../../state/useLatestReply";

const MOST_ROUNDS = 100;
const SHOWN_TOKENS = 200;
const SHOWN_ROWS = 5;

/** Runs only the rounds that have not run yet, so that stepping back shows what was measured then. */
function useRounds(text: string, wanted: number): { rounds: LoopStep[]; error: string | undefined; waiting: boolean } {
  const [done] = useState(() => new Map<string, LoopStep[]>());
  const { reply, error, waiting } = useLatestReply({ text, wanted }, async (query) => {
    const rounds = done.get(query.text) ?? [];
    done.clear();
    done.set(query.text, rounds);
    while (rounds.length < Math.min(query.wanted, MOST_ROUNDS))
      rounds.push(await labApi.step({ text: query.text, picked: rounds.map(({ token }) => token.id) }));
    return rounds.slice(0, Math.max(0, query.wanted));
  });
  return { rounds: reply ?? [], error, waiting };
}

function Tokens({ texts, kind }: { texts: string[]; kind: string }): ReactNode {
  return texts.slice(-SHOWN_TOKENS).map((text, place) => (
    <span key={place} className={`symbol ${kind}`}>
      <TokenLabel text={text} />
    </span>
  ));
}

/** The generation loop on the loaded model, a round at a time. */
export function Rounds({
  text,
  wanted,
  onMove,
}: {
  text: string;
  wanted: number;
  onMove: (rounds: number) => void;
}): ReactNode {
  const { rounds, error, waiting } = useRounds(text, wanted);
  const last = rounds.at(-1);
  const all = [...(rounds[0]?.passed ?? []), ...rounds.slice(0, -1).map(({ token }) => token)].map(
    (token) => token.text,
  );

  return (
    <>
      <Stepper noun="round" at={wanted} more={wanted < MOST_ROUNDS} everyMs={900} onMove={onMove} />
      <Problem>{error}</Problem>
      {!last && (
        <p className="quiet">The first round is the prefill: the whole text goes through the layers together.</p>
      )}
      {last && (
        <div className="rounds" aria-busy={waiting}>
          <dl className="round">
            <dt>
              From the KV cache <b>{plural(last.cached, "token")}</b>
            </dt>
            <dd className="symbols">
              {last.cached > 0 ? (
                <Tokens texts={all.slice(0, last.cached)} kind="cached" />
              ) : (
                <span className="quiet">It starts empty.</span>
              )}
            </dd>
            <dt>
              Through all {last.layers} layers <b>{plural(last.passed.length, "token")}</b>
            </dt>
            <dd className="symbols">
              <Tokens texts={all.slice(last.cached)} kind="next" />
            </dd>
            <dt>Out comes one</dt>
            <dd className="symbols">
              <Tokens texts={[last.token.text]} kind="fresh" />
            </dd>
          </dl>
          <table className="round-figures">
            <thead>
              <tr>
                {["Round", "Tokens in", "Weights read", "Cache read", "Cache now", "Time"].map((head) => (
                  <th key={head}>{head}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rounds.map(
                (round, index) =>
                  (index === 0 || index > rounds.length - SHOWN_ROWS) && (
                    <tr key={index}>
                      <th>{index === 0 ? "Prefill" : `Decode ${index}`}</th>
                      <td>{count(round.passed.length)}</td>
                      <td>{bytes(round.weight_bytes_read)}</td>
                      <td>{bytes(round.cache_bytes_read)}</td>
                      <td>{bytes(round.cache_bytes)}</td>
                      <td>{fineDuration(round.ms)}</td>
                    </tr>
                  ),
              )}
            </tbody>
          </table>
          <p className="small">The times are measured. The bytes are worked out from the model's real sizes.</p>
        </div>
      )}
    </>
  );
}
