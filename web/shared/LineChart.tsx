import "./charts.css";

import type { ScaleContinuousNumeric } from "d3-scale";
import { line } from "d3-shape";
import type { ReactNode } from "react";

type Scale = ScaleContinuousNumeric<number, number>;

export interface Curve {
  name: ReactNode;
  points: [x: number, y: number | null][];
}

interface Props {
  label: string;
  curves: Curve[];
  /** The chart sets the ranges of these two. */
  x: Scale;
  y: Scale;
  yTicks: [value: number, text: string][];
  xName: string;
  mark?: { at: number; text: string } | undefined;
}

const [WIDTH, HEIGHT, LEFT, TOP, BOTTOM] = [420, 170, 52, 18, 22];

/** A few curves, told apart by their dashes as well as their colours. */
export function LineChart({ label, curves, yTicks, xName, mark, ...scales }: Props): ReactNode {
  const x = scales.x.copy().range([LEFT, WIDTH - 14]);
  const y = scales.y
    .copy()
    .range([HEIGHT - BOTTOM, TOP])
    .clamp(true);
  const path = line<Curve["points"][number]>()
    .defined(([, value]) => value !== null)
    .x(([at]) => x(at))
    .y(([, value]) => y(value ?? 0));
  return (
    <figure className="line-chart">
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={label}>
        {yTicks.map(([value, text]) => (
          <g key={value} transform={`translate(0 ${y(value)})`}>
            <line className="rule" x1={LEFT} x2={WIDTH} />
            <text x={LEFT - 6} dy="0.35em" textAnchor="end">
              {text}
            </text>
          </g>
        ))}
        <text y={HEIGHT - 3}>{xName}</text>
        {x
          .ticks(5)
          .filter((at) => Number.isInteger(at) && x(at) > LEFT + 10)
          .map((at) => (
            <text key={at} x={x(at)} y={HEIGHT - 3} textAnchor="middle">
              {at}
            </text>
          ))}
        {mark && (
          <g transform={`translate(${x(mark.at)} 0)`}>
            <line className="mark" y2={HEIGHT - BOTTOM} />
            <text x={x(mark.at) > WIDTH / 2 ? -5 : 5} y={12} textAnchor={x(mark.at) > WIDTH / 2 ? "end" : "start"}>
              {mark.text}
            </text>
          </g>
        )}
        {curves.map(({ points }, index) => (
          <path key={index} className="curve" data-series={index} d={path(points) ?? ""} />
        ))}
      </svg>
      <figcaption className="row">
        {curves.map(({ name }, index) => (
          <span key={index}>
            <svg viewBox="0 0 28 10" aria-hidden>
              <path className="curve" data-series={index} d="M0 5H28" />
            </svg>{" "}
            {name}
          </span>
        ))}
      </figcaption>
    </figure>
  );
}
