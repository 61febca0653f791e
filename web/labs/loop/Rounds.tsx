import type { ReactNode } from "react";

import { plural } from "../../shared/format";
import { Problem } from "../../shared/Problem";
import { Stepper } from "../../shared/Stepper";
import { TokenLabel } from "../../shared/TokenLabel";
import { TextBox } from "../../shared/TextBox";
import { RoundTimes } from "./RoundTimes";
import { MOST_ROUNDS, useRounds } from "./useRounds";

export const USUAL_ROUNDS = { text: "Once upon a time, in a small town by the sea, there", rounds: 1, ideal: false };
type Chosen = typeof USUAL_ROUNDS;

const SHOWN_TOKENS = 60;

function Tokens({ texts, kind }: { texts: string[]; kind: string }): ReactNode {
  return (
    <>
      {texts.length > SHOWN_TOKENS && "…"}
      {texts.slice(-SHOWN_TOKENS).map((text, place) => (
        <span key={place} className={`symbol ${kind}`}>
          <TokenLabel text={text} />
        </span>
      ))}
    </>
  );
}

/** The generation loop on the loaded model, a round at a time. */
export function Rounds({ chosen, set }: { chosen: Chosen; set: (change: Partial<Chosen>) => void }): ReactNode {
  const { text, rounds: wanted, ideal } = chosen;
  const { reply: rounds = [], error, waiting } = useRounds({ text, rounds: wanted, ideal });
  const last = rounds.at(-1);
  const all = [...(rounds[0]?.passed ?? []), ...rounds.slice(0, -1).map(({ token }) => token)].map(
    (token) => token.text,
  );

  return (
    <div className="stack" aria-busy={waiting}>
      <div className="loop-setup">
        <TextBox label="Any start of a text" value={text} onChange={(text) => set({ text, rounds: 1 })} />
        <Stepper
          noun="round"
          at={wanted - 1}
          more={wanted < MOST_ROUNDS}
          everyMs={900}
          onMove={(decodes) => set({ rounds: decodes + 1 })}
        />
      </div>
      <Problem>{error}</Problem>
      {last && (
        <div className="side-by-side">
          <section className="card" aria-label="This round">
            <h3>{rounds.length === 1 ? "The prefill" : `Decode ${rounds.length - 1}`}</h3>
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
              <dt>
                Out, for the next round <b>1 token</b>
              </dt>
              <dd className="symbols">
                <Tokens texts={[last.token.text]} kind="fresh" />
              </dd>
            </dl>
          </section>
          <RoundTimes rounds={rounds} ideal={ideal} onIdeal={(ideal) => set({ ideal })} />
        </div>
      )}
    </div>
  );
}
