import "./monitor.css";

import type { ReactNode } from "react";

import type { Readings } from "../api/monitor";

const WIDTH = 600;
const HEIGHT = 100;
const GAP_MS = 3000;

export interface Series {
  label: string;
  points: [timeMs: number, value: number | null | undefined][];
  show: (value: number) => string;
  /** The top of the scale. Otherwise it is a round figure above the highest point. */
  most?: number | undefined;
}

export function topOf({ most, points }: Series): number {
  const highest = Math.max(1, ...points.map(([, value]) => value ?? 0));
  const step = 10 ** Math.floor(Math.log10(highest));
  return most ?? step * ([1, 2, 5, 10].find((times) => times * step >= highest) ?? 10);
}

export function latestOf({ points, show }: Series): string {
  const value = points.at(-1)?.[1];
  return value === null || value === undefined ? "–" : show(value);
}

/** One figure over time, from 0 up, in front of what the model was doing. */
export function Chart({ series, readings, spanMs }: { series: Series; readings: Readings; spanMs: number }): ReactNode {
  const x = (time: number): number => Math.round(10 * WIDTH * (1 - (readings.now_ms - time) / spanMs)) / 10;
  const top = topOf(series);
  // A line breaks where nothing was read.
  const runs: string[][] = [];
  let before = -Infinity;
  for (const [time, value] of series.points) {
    if (value === null || value === undefined) continue;
    if (time - before > GAP_MS) runs.push([]);
    runs.at(-1)?.push(`${x(time)},${(HEIGHT * (1 - Math.min(1, value / top))).toFixed(1)}`);
    before = time;
  }
  return (
    <svg
      className="chart"
      role="img"
      aria-label={`${series.label}: ${latestOf(series)}`}
      viewBox={`0 -3 ${WIDTH} ${HEIGHT + 6}`}
      preserveAspectRatio="none"
    >
      {readings.activity.map(({ kind, begin_ms, end_ms }, index) => (
        <rect
          key={index}
          className={`doing-${kind}`}
          x={x(begin_ms)}
          y={-3}
          width={Math.max(1.5, x(end_ms ?? readings.now_ms) - x(begin_ms))}
          height={HEIGHT + 6}
        />
      ))}
      {runs.map((points, index) => (
        <polyline key={index} points={points.join(" ")} />
      ))}
    </svg>
  );
}
