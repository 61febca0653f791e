import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import type { AttentionView } from "../api/labs";
import { showControls } from "../shared/format";

const [WIDTH, BASE, LETTER, GAP] = [420, 62, 7.6, 7];
const LONGEST_LABEL = 14;
const SKIP = 22;
const ARCS = 5;

/** The tokens that got most, and an unbroken run of the latest ones, in the text's order. */
function placesToShow({ shares }: AttentionView, widthOf: (place: number) => number): number[] {
  const places = [...shares.keys()];
  const strongest = places.slice(1).toSorted((a, b) => (shares[b] ?? 0) - (shares[a] ?? 0));
  const fits = (some: number[]): boolean =>
    some.reduce((sum, place) => sum + widthOf(place) + (place === 0 || some.includes(place - 1) ? 0 : SKIP), 0) <=
    WIDTH;
  let shown: number[] = [];
  for (const place of [shares.length - 1, ...strongest.slice(0, ARCS), ...places.toReversed()]) {
    const more = [...new Set([...shown, place])];
    if (!fits(more)) break;
    shown = more;
  }
  return shown.toSorted((a, b) => a - b);
}

/** Arcs from the last token to those that it looked at. The thicker, the more. */
export function Arcs({ view }: { view: AttentionView }): ReactNode {
  const labelOf = (place: number): string => {
    const text = showControls(view.texts[place] ?? "").trim() || "·";
    return text.length > LONGEST_LABEL ? `${text.slice(0, LONGEST_LABEL - 1)}…` : text;
  };
  const widthOf = (place: number): number => LETTER * labelOf(place).length + GAP;
  const places = placesToShow(view, widthOf);
  const tokens: { place: number; skips: boolean; x: number; end: number }[] = [];
  for (const place of places) {
    const before = tokens.at(-1);
    const skips = place !== (before?.place ?? -1) + 1;
    const start = (before?.end ?? 0) + (skips ? SKIP : 0);
    tokens.push({ place, skips, x: start + widthOf(place) / 2, end: start + widthOf(place) });
  }
  const from = tokens.at(-1)?.x ?? 0;
  const most = view.shares.reduce((largest, share, place) => (place > 0 ? Math.max(largest, share) : largest), 1e-6);
  return (
    <svg
      className="arcs"
      viewBox={`0 0 ${WIDTH} ${BASE + 20}`}
      role="img"
      aria-label={t`Arcs to the tokens that it looked at`}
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
              <text x={x - widthOf(place) / 2 - SKIP / 2} y={BASE + 15} className="skipped">
                […]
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
