import type { ReactNode } from "react";

import { percent } from "../shared/format";

const [WIDTH, HEIGHT, LEFT, BOTTOM] = [420, 120, 36, 32];
const LABELS_ALONG = 8;

interface Props {
  sharpest: number[][];
  layer: number;
  head: number;
  onChoose: (heads: [layer: number, head: number]) => void;
}

/** A column for each layer and a row for each head. The sliders do the same by keyboard. */
export function HeadGrid({ sharpest, layer, head, onChoose }: Props): ReactNode {
  const [layers, heads] = [sharpest.length, sharpest[0]?.length ?? 1];
  const [width, height] = [(WIDTH - LEFT) / layers, (HEIGHT - BOTTOM) / heads];
  const labelled = (total: number, most: number): number[] =>
    [...Array(total).keys()].filter((index) => index % Math.ceil(total / most) === 0);
  return (
    <figure className="head-grid">
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label="Every layer and head">
        {sharpest.flatMap((row, x) =>
          row.map((share, y) => (
            <rect
              key={`${x} ${y}`}
              x={LEFT + x * width}
              y={y * height}
              width={width - 1}
              height={height - 1}
              fillOpacity={0.08 + 0.92 * share}
              aria-current={layer === x && head === y}
              onClick={() => onChoose([x, y])}
            >
              <title>{`Head ${x}.${y}: ${percent(share)}`}</title>
            </rect>
          )),
        )}
        {labelled(layers, LABELS_ALONG).map((x) => (
          <text key={x} x={LEFT + (x + 0.5) * width} y={HEIGHT - BOTTOM + 13}>
            {x}
          </text>
        ))}
        {labelled(heads, LABELS_ALONG / 2).map((y) => (
          <text key={y} x={LEFT - 10} y={(y + 0.5) * height + 5}>
            {y}
          </text>
        ))}
        <text x={(LEFT + WIDTH) / 2} y={HEIGHT - 4}>
          Layer
        </text>
        <text transform={`translate(11 ${(HEIGHT - BOTTOM) / 2}) rotate(-90)`}>Head</text>
      </svg>
      <figcaption className="row small">
        Spread out <i /> on one token. Click a head.
      </figcaption>
    </figure>
  );
}
