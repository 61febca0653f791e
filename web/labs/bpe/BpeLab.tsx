import "../symbols.css";
import "./bpe.css";

import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ReactNode } from "react";

import { labApi, type Pair } from "../../api/labs";
import { count, plural } from "../../shared/format";
import { Problem } from "../../shared/Problem";
import { Stepper } from "../../shared/Stepper";
import { TextBox } from "../../shared/TextBox";
import { useLabState } from "../../state/useDetail";
import { useReply } from "../../state/useReply";
import { Bar } from "../Bar";
import { Lab } from "../Lab";
import { USUAL_BPE } from "../states";

const VERBS = "walk walked walking talk talked talking play played playing jump jumped";

function PairName({ pair }: { pair: Pair }): ReactNode {
  return (
    <>
      <bdi className="symbol">{pair.left}</bdi> + <bdi className="symbol">{pair.right}</bdi>
    </>
  );
}

/** Marks the pair that joins next, and the symbol that the last merge made. */
function Symbols({ symbols, next, made }: { symbols: string[]; next: Pair | undefined; made: string }): ReactNode {
  const joinsAt = (place: number): boolean =>
    next !== undefined && symbols[place] === next.left && symbols[place + 1] === next.right;
  return symbols.map((symbol, place) => (
    <bdi
      key={place}
      className={["symbol", (joinsAt(place) || joinsAt(place - 1)) && "next", symbol === made && "fresh"]
        .filter(Boolean)
        .join(" ")}
    >
      {symbol}
    </bdi>
  ));
}

export function BpeLab(): ReactNode {
  const { state, set } = useLabState(USUAL_BPE);
  const { reply: training, error, waiting } = useReply(state, labApi.bpe);
  const [next, runnerUp] = training?.pairs ?? [];
  const last = training?.merges.at(-1);
  const made = training?.merges.length ?? 0;

  return (
    <Lab
      title={t`Build a vocabulary`}
      looking={t`Nobody picks a model's tokens by hand. Words start as single characters, with _ for the end. The commonest pair of neighbours joins into one new token, and that repeats. This is byte pair encoding.`}
      tries={[
        [t`The classic words, from the start`, () => set(USUAL_BPE)],
        [t`After 8 merges`, () => set({ ...USUAL_BPE, merges: 8 })],
        [t`Watch it find “ed” and “ing”`, () => set({ text: VERBS, merges: 9, test: "jumping played zipping" })],
      ]}
    >
      <TextBox label={t`The words to learn from`} value={state.text} onChange={(text) => set({ text, merges: 0 })} />
      <Problem>{error}</Problem>
      <div className="row">
        <Stepper
          unit="merge"
          at={waiting ? state.merges : made}
          more={next !== undefined}
          everyMs={1200}
          onMove={(merges) => set({ merges })}
        />
        <p className="lab-lead" role="status">
          {t`${plural(made, "merge")} made.`}{" "}
          {next ? (
            <>
              <Trans>
                Next: <PairName pair={next} />, seen {plural(next.count, "time")}.
              </Trans>
              {runnerUp?.count === next.count && t` It wins the tie, since it comes first in the text.`}
            </>
          ) : (
            training && t`No pair is left.`
          )}
        </p>
      </div>
      {training && (
        <div className="side-by-side" aria-busy={waiting}>
          <section className="card" aria-label={t`The words`}>
            <h3>{t`The words`}</h3>
            <ul className="bpe-words">
              {training.words.map((word, index) => (
                <li key={index}>
                  <span className="quiet">{count(word.count)} ×</span>
                  <Symbols symbols={word.symbols} next={next} made={last ? last.left + last.right : ""} />
                </li>
              ))}
            </ul>
            {training.word_count > training.words.length && (
              <p className="small">{t`And ${count(training.word_count - training.words.length)} more, which all count.`}</p>
            )}
          </section>
          <section className="card" aria-label={t`The commonest pairs`}>
            <h3>{t`The commonest pairs`}</h3>
            <ol>
              {training.pairs.map((pair, index) => (
                <Bar key={index} label={<PairName pair={pair} />} share={pair.count / (next?.count ?? 1)}>
                  {count(pair.count)}
                </Bar>
              ))}
            </ol>
          </section>
          <section className="card" aria-label={t`The vocabulary`}>
            <h3>{t`The vocabulary: ${plural(training.alphabet.length + made, "token")}`}</h3>
            <p className="symbols">
              <Symbols
                symbols={[...training.alphabet, ...training.merges.map(({ left, right }) => left + right)]}
                next={undefined}
                made={last ? last.left + last.right : ""}
              />
            </p>
          </section>
        </div>
      )}
      <section className="card" aria-label={t`New words`}>
        <TextBox
          label={t`Build any words from the pieces learned so far`}
          value={state.test}
          onChange={(test) => set({ test })}
        />
        <ul className="bpe-words row">
          {training?.test.map((pieces, index) => (
            <li key={index}>
              {pieces.map(({ text, known }, place) => (
                <bdi key={place} className={known ? "symbol" : "symbol piece"}>
                  {text}
                </bdi>
              ))}
              <span className="small">{plural(pieces.length, "token")}</span>
            </li>
          ))}
        </ul>
        {training?.test.flat().some(({ known }) => !known) && (
          <p className="small">{t`A dashed character was not in the words above. Real vocabularies start from all 256 bytes, so nothing is ever unknown.`}</p>
        )}
      </section>
    </Lab>
  );
}
