import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ReactNode } from "react";

import { plural } from "../../shared/format";
import { Problem } from "../../shared/Problem";
import { Stepper } from "../../shared/Stepper";
import { TokenLabel } from "../../shared/TokenLabel";
import { TextBox } from "../../shared/TextBox";
import { RoundTimes } from "./RoundTimes";
import { MOST_ROUNDS, useRounds } from "./useRounds";
import type { USUAL_ROUNDS } from "../states";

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
        <TextBox label={t`Any start of a text`} value={text} onChange={(text) => set({ text, rounds: 1 })} />
        <Stepper
          unit="round"
          at={wanted - 1}
          more={wanted < MOST_ROUNDS}
          everyMs={900}
          onMove={(decodes) => set({ rounds: decodes + 1 })}
        />
      </div>
      <Problem>{error}</Problem>
      {last && (
        <div className="side-by-side">
          <section className="card" aria-label={t`This round`}>
            <h3>{rounds.length === 1 ? t`The prefill` : t`Decode ${rounds.length - 1}`}</h3>
            <dl className="round">
              <dt>
                <Trans>
                  From the KV cache <b>{plural(last.cached, "token")}</b>
                </Trans>
              </dt>
              <dd className="symbols">
                {last.cached > 0 ? (
                  <Tokens texts={all.slice(0, last.cached)} kind="cached" />
                ) : (
                  <span className="quiet">{t`It starts empty.`}</span>
                )}
              </dd>
              <dt>
                <Trans>
                  Through all {last.layers} layers <b>{plural(last.passed.length, "token")}</b>
                </Trans>
              </dt>
              <dd className="symbols">
                <Tokens texts={all.slice(last.cached)} kind="next" />
              </dd>
              <dt>
                <Trans>
                  Out, for the next round <b>1 token</b>
                </Trans>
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
