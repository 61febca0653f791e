import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import type { Probe } from "../api/book";
import { count, percent } from "../shared/format";
import { bandOf } from "../shared/sureness";

const SHORTEST = 128;
const DEPTHS = [
  [0, t`At the start`],
  [0.25, t`A quarter in`],
  [0.5, t`In the middle`],
  [0.75, t`Three quarters in`],
  [1, t`At the end`],
  [null, t`Not in the book`],
] as const;

/** A bar for each book: a row for where the fact stood, and a column for how long the book was. */
export function ProbeChart({ probe }: { probe: Probe }): ReactNode {
  const lengths: number[] = [];
  for (let length = SHORTEST; length < probe.longest; length *= 2) lengths.push(length);
  lengths.push(probe.longest);

  const cell = (depth: number | null, length: number): ReactNode => {
    const point = probe.points.find((candidate) => candidate.depth === depth && candidate.length === length);
    return (
      <td key={length} title={point && t`${count(point.tokens)} tokens. Its favourite was “${point.favourite}”.`}>
        {point && (
          <>
            <span className={`fill ${bandOf(point.p)}`} style={{ width: `${100 * (point.p ?? 0)}%` }} />
            <span>{point.p === null ? t`unlisted` : percent(point.p)}</span>
          </>
        )}
      </td>
    );
  };

  return (
    <table className="probe-chart">
      <caption className="small">{t`The odds of “${probe.word}”, by the book's length in tokens. Finding one sentence is the easiest kind of recall.`}</caption>
      <thead>
        <tr>
          <th scope="col">{t`The fact stands`}</th>
          {lengths.map((length) => (
            <th key={length} scope="col">
              {count(length)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {DEPTHS.map(([depth, name]) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            {lengths.map((length) => cell(depth, length))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
