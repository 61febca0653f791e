import type { ReactNode } from "react";

import type { AttentionView } from "../api/labs";
import { showControls } from "../shared/format";
import type { Heads } from "./Attention";

const [WIDTH, BASE, LETTER, GAP] = [420, 62, 7.6, 7];
const LONGEST_LABEL = 10;
const ARCS = 5;

/** The tokens that got most, and as many of the latest as fit beside them, in the text's order. */
function placesToShow({ shares }: AttentionView, widthOf: (place: number) => number): number[] {
  const places = [...shares.keys()];
  const strongest = places.slice(1).toSorted((a, b) => (shares[b] ?? 0) - (shares[a] ?? 0));
  const shown = new Set<number>();
  let room = WIDTH;
  for (const place of [shares.length - 1, ...strongest.slice(0, ARCS), ...places.toReversed()]) {
    if (shown.has(place)) continue;
    if ((room -= widthOf(place) + GAP) < 0) break;
    shown.add(place);
  }
  return [...shown].toSorted((a, b) => a - b);
}

/** Arcs from the last token to those that it looked at. The thicker, the more. */
export function Arcs({ view }: { view: AttentionView }): ReactNode {
  const labelOf = (place: number): string =>
    showControls(view.texts[place] ?? "")
      .trim()
      .slice(0, LONGEST_LABEL) || "·";
  const widthOf = (place: number): number => LETTER * labelOf(place).length + GAP;
  const places = placesToShow(view, widthOf);
  const tokens: { place: number; skips: boolean; x: number; end: number }[] = [];
  for (const place of places) {
    const before = tokens.at(-1);
    const skips = place !== (before?.place ?? -1) + 1;
    const start = (before?.end ?? 0) + (skips ? GAP : 0);
    tokens.push({ place, skips, x: start + widthOf(place) / 2, end: start + widthOf(place) });
  }
  const from = tokens.at(-1)?.x ?? 0;
  const most = view.shares.reduce((largest, share, place) => (place > 0 ? Math.max(largest, share) : largest), 1e-6);
  return (
    <svg
      className="arcs"
      viewBox={`0 0 ${WIDTH} ${BASE + 20}`}
      role="img"
      aria-label="Arcs to the tokens that it looked at"
    >
      {tokens.map(({ place, skips, x }) => {
        const top = BASE - 18 - (62 * (from - x)) / WIDTH;
        const loop = x === from ? 12 : 0;
        const strength = place === 0 ? 0 : (view.shares[place] ?? 0) / most;
        return (
          <g key={place}>
            <path
              d={`M${from} ${BASE}C${from + loop} ${top} ${x - loop} ${top} ${x} ${BASE}`}
              strokeWidth={7 * strength}
            />
            {skips && (
              <text x={x - widthOf(place) / 2 - GAP / 2} y={BASE + 15} className="skipped">
                ⋮
              </text>
            )}
            <text x={x} y={BASE + 15}>
              {labelOf(place)}
            </text>
          </g>
        );
      })}
    </svg>
  );
}

interface GridProps {
  sharpest: number[][];
  heads: Heads;
  onChange: (heads: Heads) => void;
}

/** A column for each layer and a row for each head. The sliders do the same by keyboard. */
export function HeadGrid({ sharpest, heads, onChange }: GridProps): ReactNode {
  return (
    <svg
      className="head-grid"
      viewBox={`0 0 ${sharpest.length} ${sharpest[0]?.length ?? 0}`}
      preserveAspectRatio="none"
      role="img"
      aria-label="Every layer and head. The stronger a cell, the more its head looks at one token."
    >
      {sharpest.flatMap((row, layer) =>
        row.map((share, head) => (
          <rect
            key={`${layer} ${head}`}
            x={layer + 0.05}
            y={head + 0.05}
            width={0.9}
            height={0.9}
            fillOpacity={0.08 + 0.92 * share}
            aria-current={heads.layer === layer + 1 && heads.head === head + 1}
            onClick={() => onChange({ layer: layer + 1, head: head + 1 })}
          />
        )),
      )}
    </svg>
  );
}
