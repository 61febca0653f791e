import "./charts.css";

import { t } from "@lingui/core/macro";
import { scaleLinear } from "d3-scale";
import type { ReactNode } from "react";

import { showControls } from "./format";

interface Word {
  text: string;
  x: number;
  y: number;
  group?: string;
}

interface Label {
  x: number;
  y: number;
  width: number;
}

const [WIDTH, HEIGHT, LINE, LETTER, MARGIN] = [420, 200, 15, 8, 34];
// The places that a label tries, nearest first.
const SHIFTS = [0, -1, 1]
  .flatMap((across) => [0, -1, 1, -2, 2, -3, 3, -4, 4].map((down) => [across * 46, down * LINE] as const))
  .toSorted((a, b) => Math.hypot(...a) - Math.hypot(...b));

function freePlace(wanted: Label, taken: Label[]): Label {
  const isFree = ({ x, y, width }: Label): boolean =>
    Math.min(y - LINE / 2, HEIGHT - y - LINE / 2, x - width / 2, WIDTH - x - width / 2) >= 0 &&
    taken.every((other) => Math.abs(other.y - y) >= LINE || 2 * Math.abs(other.x - x) >= other.width + width);
  return SHIFTS.map(([x, y]) => ({ ...wanted, x: wanted.x + x, y: wanted.y + y })).find(isFree) ?? wanted;
}

/** Words at their places. A label that would cover another steps aside, and a line leads to its dot. */
export function WordMap({ words }: { words: Word[] }): ReactNode {
  const along = (axis: "x" | "y", size: number, margin: number): ((value: number) => number) => {
    const values = words.map((word) => word[axis]);
    return scaleLinear([Math.min(...values), Math.max(...values)], [margin, size - margin]);
  };
  const [x, y] = [along("x", WIDTH, MARGIN), along("y", HEIGHT, LINE)];
  const groups = [...new Set(words.map(({ group }) => group))];
  const labels: Label[] = [];
  for (const word of words)
    labels.push(freePlace({ x: x(word.x), y: y(word.y), width: LETTER * word.text.trim().length + 4 }, labels));
  return (
    <svg
      className="word-map"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label={t`A map of the words' embeddings`}
    >
      {words.map((word, at) => (
        <g key={at} data-series={groups.indexOf(word.group)}>
          <line x1={x(word.x)} y1={y(word.y)} x2={labels[at]?.x} y2={labels[at]?.y} />
          <circle cx={x(word.x)} cy={y(word.y)} r={2.5} />
        </g>
      ))}
      {words.map((word, at) => (
        <text
          key={at}
          data-series={groups.indexOf(word.group)}
          dy="0.35em"
          style={{ translate: `${labels[at]?.x ?? 0}px ${labels[at]?.y ?? 0}px` }}
        >
          {showControls(word.text.trim() || word.text)}
        </text>
      ))}
    </svg>
  );
}
