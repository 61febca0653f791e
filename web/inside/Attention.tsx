import { t } from "@lingui/core/macro";
import { type ReactNode, useEffect, useRef } from "react";

import { labApi, type Spot } from "../api/labs";
import { mostAttended } from "../parts/attended";
import { percent, showControls } from "../shared/format";
import { ABSENT, HeatGrid } from "../shared/HeatGrid";
import { Problem } from "../shared/Problem";
import { TokenName } from "../shared/TokenLabel";
import { look } from "../state/looking";
import { useDetail } from "../state/useDetail";
import { useReply } from "../state/useReply";
import { Arcs } from "./Arcs";

const STRONGEST_PAINT = 60; // In percent. The text must stay readable.
const HEADS_NAMED = 4;

interface ChooserProps {
  label: string;
  /** How many there are. They count from 0, and -1 stands for all of them. */
  total: number;
  value: number;
  onChange: (value: number) => void;
}

function Chooser({ label, total, value, onChange }: ChooserProps): ReactNode {
  const text = value < 0 ? t`all ${total}` : String(value);
  return (
    <label className="chooser">
      <span>
        {label} <b>{text}</b>
      </span>
      <input
        type="range"
        aria-label={label}
        aria-valuetext={text}
        min={-1}
        max={total - 1}
        value={value}
        onChange={(event) => onChange(event.target.valueAsNumber)}
      />
    </label>
  );
}

function whoLooks(layer: number, head: number): string {
  if (layer >= 0 && head >= 0) return t`Apart from the first token, head ${layer}.${head} looks most at`;
  if (layer >= 0) return t`Apart from the first token, layer ${layer} on average looks most at`;
  return head < 0
    ? t`Apart from the first token, the heads on average look most at`
    : t`Apart from the first token, each layer's head ${head} on average looks most at`;
}

/** Which earlier tokens were attended to, painted on the text. */
export function Attention({ spot }: { spot: Spot }): ReactNode {
  const [[layer = -1, head = -1], setHeads] = useDetail("heads");
  const { reply, answered, error, waiting } = useReply({ spot, layer, head }, () =>
    labApi.attention(spot, layer < 0 ? null : layer, head < 0 ? null : head),
  );
  const text = useRef<HTMLParagraphElement>(null);
  useEffect(() => void text.current?.scrollTo({ top: text.current.scrollHeight }), [reply?.texts.length]);
  if (error) {
    return (
      <div className="finding row">
        <Problem>{error}</Problem>
        <button onClick={() => setHeads([-1, -1])}>{t`Show all heads`}</button>
      </div>
    );
  }
  if (!reply || !answered) return <p className="finding" aria-busy />;

  const { texts, shares } = reply;
  const strongest = mostAttended(shares);
  const paintOf = (place: number): number =>
    place > 0 ? (STRONGEST_PAINT * (shares[place] ?? 0)) / (strongest[0]?.share || 1) : 0;

  return (
    <div className="attention" aria-busy={waiting}>
      <p className="finding strongest-list">
        {shares.length === 0
          ? t`Layer ${answered.layer} has no attention. It keeps a state of fixed size, and never looks back.`
          : `${whoLooks(answered.layer, answered.head)} `}
        {strongest.map(({ share, place }, at) => (
          <span key={place}>
            <TokenName text={texts[place] ?? ""} /> ({percent(share)}){at + 1 < strongest.length ? ", " : "."}
          </span>
        ))}
      </p>
      <div className="stack">
        {shares.length > 0 && <Arcs view={reply} />}
        <p
          ref={text}
          className="painted"
          dir="auto"
          tabIndex={0}
          role="group"
          aria-label={t`The text, painted by attention`}
        >
          {texts.map((piece, place) => (
            <span
              key={place}
              className={strongest.some((token) => token.place === place) ? "strongest" : undefined}
              title={percent(shares[place] ?? null)}
              style={{ background: `color-mix(in srgb, var(--attention) ${paintOf(place)}%, transparent)` }}
            >
              {showControls(piece, true)}
            </span>
          ))}
        </p>
      </div>
      <div className="stack">
        <HeatGrid
          label={t`Every layer and head`}
          scale="attention"
          ends={[t`Spread out`, t`on one token. Click a head.`]}
          layers={reply.layers}
          rows={Array.from(
            { length: reply.heads },
            (_, row) => row % Math.ceil(reply.heads / HEADS_NAMED) === 0 && t`Head ${row}`,
          )}
          heatAt={(x, y) => {
            const value = reply.sharpest[x]?.[y];
            return value === undefined ? ABSENT : { value, title: t`Head ${x}.${y}: ${percent(value)}` };
          }}
          chosen={layer < 0 || head < 0 ? undefined : [layer, head]}
          onChoose={setHeads}
        />
        <div className="row">
          <Chooser label={t`Layer`} total={reply.layers} value={layer} onChange={(next) => setHeads([next, head])} />
          <Chooser label={t`Head`} total={reply.heads} value={head} onChange={(next) => setHeads([layer, next])} />
        </div>
        <p className="small">
          {t`Idle heads rest on the first token (${percent(shares[0] ?? null)}), so it is left out. Looking is not using: this does not prove why the token was chosen.`}{" "}
          {"answer" in spot && (
            <button
              className="plain"
              onClick={() => look({ tab: "parts", picture: false, pinned: spot })}
            >{t`Find the heads that did it`}</button>
          )}
        </p>
      </div>
    </div>
  );
}
