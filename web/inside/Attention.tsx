import { type ReactNode, useEffect, useRef } from "react";

import { labApi, type Spot } from "../api/labs";
import { percent, showControls } from "../shared/format";
import { Problem } from "../shared/Problem";
import { TokenLabel } from "../shared/TokenLabel";
import { useLatestReply } from "../state/useLatestReply";
import { Arcs, HeadGrid } from "./AttentionPictures";

/** Both count from 1, and 0 stands for all of them. */
export interface Heads {
  layer: number;
  head: number;
}

const STRONGEST_PAINT = 60; // In percent. The text must stay readable.
const NAMED = 3;

function Chooser({
  label,
  most,
  value,
  onChange,
}: {
  label: string;
  most: number;
  value: number;
  onChange: (value: number) => void;
}): ReactNode {
  const text = value === 0 ? `all ${most}` : `${value} of ${most}`;
  return (
    <label className="chooser">
      <span>
        {label} <b>{text}</b>
      </span>
      <input
        type="range"
        aria-label={label}
        aria-valuetext={text}
        max={most}
        value={value}
        onChange={(event) => onChange(event.target.valueAsNumber)}
      />
    </label>
  );
}

/** Which earlier tokens were attended to, painted on the text. */
export function Attention({
  spot,
  heads,
  onChange,
}: {
  spot: Spot;
  heads: Heads;
  onChange: (change: Partial<Heads>) => void;
}): ReactNode {
  const index = (number: number): number | null => (number > 0 ? number - 1 : null);
  const { reply, error, waiting } = useLatestReply(
    { spot, layer: index(heads.layer), head: index(heads.head) },
    (query) => labApi.attention(query.spot, query.layer, query.head),
  );
  const text = useRef<HTMLParagraphElement>(null);
  useEffect(() => void text.current?.scrollTo({ top: text.current.scrollHeight }), [reply?.texts.length]);
  if (!reply) return <Problem>{error}</Problem>;

  const { texts, shares } = reply;
  const strongest = shares
    .map((share, place) => ({ share, place }))
    .slice(1)
    .toSorted((a, b) => b.share - a.share)
    .slice(0, NAMED);
  const scale = strongest[0]?.share ?? 1;
  return (
    <div className="attention" aria-busy={waiting}>
      <Arcs view={reply} />
      <HeadGrid sharpest={reply.sharpest} heads={heads} onChange={onChange} />
      <div className="row">
        <Chooser label="Layer" most={reply.layers} value={heads.layer} onChange={(layer) => onChange({ layer })} />
        <Chooser label="Head" most={reply.heads} value={heads.head} onChange={(head) => onChange({ head })} />
      </div>
      <p
        ref={text}
        className="painted"
        dir="auto"
        tabIndex={0}
        role="group"
        aria-label="The text, painted by attention"
      >
        {shares.map((share, place) => (
          <span
            key={place}
            className={strongest.some((token) => token.place === place) ? "strongest" : undefined}
            title={percent(share)}
            style={{
              background: `color-mix(in srgb, var(--attention) ${STRONGEST_PAINT * Math.min(1, share / scale)}%, transparent)`,
            }}
          >
            {showControls(texts[place] ?? "", true)}
          </span>
        ))}
      </p>
      <p className="row strongest-list">
        {strongest.map(({ share, place }) => (
          <span key={place}>
            <TokenLabel text={texts[place] ?? ""} /> <b>{percent(share)}</b>
          </span>
        ))}
        <span className="quiet">The first token: {percent(shares[0] ?? null)}</span>
      </p>
      <p className="small">
        This is where the last token looked while the next was guessed. Heads with nothing to do rest on the first
        token, so the paint is scaled without it. Looking is not using: this does not prove why the token was chosen.
      </p>
    </div>
  );
}
