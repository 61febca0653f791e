import { t } from "@lingui/core/macro";
import { memo, type ReactNode } from "react";

import type { Token } from "../api/types";
import { BANDS, bandOf } from "../shared/sureness";
import { Term } from "../shared/Term";
import { look, useLooking, useTarget } from "../state/looking";

const TALLEST_BITS = 8;
const LEAST_SLOTS = 80;
const BARS_AT_ONCE = 256;

function Stretch({ start, tokens }: { start: number; tokens: Token[] }): ReactNode {
  const shapes = (draw: (token: Token) => string | false): string =>
    tokens
      .map((token, index) => {
        const shape = draw(token);
        return shape ? `M${start + index + 0.1} ${shape}z` : "";
      })
      .join("");
  const bar = ({ surprise }: Token): string => {
    const height = Math.min(TALLEST_BITS, Math.max(0.4, surprise ?? 0)).toFixed(1);
    return `${TALLEST_BITS}v-${height}h.8v${height}`;
  };
  return (
    <>
      {BANDS.map(({ name }) => (
        <path key={name} className={name} d={shapes((token) => bandOf(token.p) === name && bar(token))} />
      ))}
      <path className="forks" d={shapes(({ torn }) => torn && `${TALLEST_BITS + 1}h.8v1.2h-.8`)} />
    </>
  );
}

/** Written tokens never change, so only the last stretch is drawn again as an answer grows. */
const Bars = memo(Stretch, (a, b) => a.start === b.start && a.tokens.at(-1) === b.tokens.at(-1));

/** Surprise along the answer, with a mark at each fork where the model was torn. */
export function SurpriseStrip(): ReactNode {
  const target = useTarget();
  const pinned = useLooking((looking) => looking.pinned);
  const answer = target?.of;
  const tokens = answer?.tokens ?? [];
  const here = target?.position ?? -1;
  // The scale doubles now and then instead of shrinking with every token, so the bars hold still.
  const slots = LEAST_SLOTS * 2 ** Math.max(0, Math.ceil(Math.log2(tokens.length / LEAST_SLOTS)));

  const forks = [...tokens.keys()].filter((position) => tokens[position]?.torn);
  const previous = forks.findLast((position) => position < here);
  const next = forks.find((position) => position > here);
  const pin = (position: number | undefined): void => {
    if (answer && position !== undefined && tokens[position]) look({ pinned: { answer: answer.id, position } });
  };

  return (
    <div className="surprise">
      <span className="small">
        <Term
          means={t`A bar for each token: the taller, the less the model expected it. A dash below marks a fork, where the runner-up had at least two thirds of the favourite's odds.`}
        >{t`Surprise`}</Term>
      </span>
      <svg
        role="img"
        aria-label={t`Surprise at each of ${tokens.length} tokens, with ${forks.length} forks`}
        viewBox={`0 0 ${slots} ${TALLEST_BITS + 2.5}`}
        preserveAspectRatio="none"
        onClick={(event) => {
          const box = event.currentTarget.getBoundingClientRect();
          pin(Math.floor(((event.clientX - box.left) / box.width) * slots));
        }}
      >
        {here >= 0 && <rect className="here" x={here} width={1} height={TALLEST_BITS + 2.5} />}
        {Array.from({ length: Math.ceil(tokens.length / BARS_AT_ONCE) }, (_, stretch) => stretch * BARS_AT_ONCE).map(
          (start) => (
            <Bars key={start} start={start} tokens={tokens.slice(start, start + BARS_AT_ONCE)} />
          ),
        )}
      </svg>
      {/* The room for these two is kept, so that the bars do not move. */}
      <span className={pinned ? "row" : "row unseen"}>
        <button
          className="plain"
          title={t`Previous fork`}
          aria-label={t`Previous fork`}
          disabled={previous === undefined}
          onClick={() => pin(previous)}
        >
          ‹
        </button>
        <button
          className="plain"
          title={t`Next fork`}
          aria-label={t`Next fork`}
          disabled={next === undefined}
          onClick={() => pin(next)}
        >
          ›
        </button>
      </span>
    </div>
  );
}
