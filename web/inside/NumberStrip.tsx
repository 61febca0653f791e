import type { ReactNode } from "react";

/** A row of numbers as thin bars, up from a middle line or down from it. */
export function NumberStrip({ numbers }: { numbers: number[] }): ReactNode {
  // A few numbers are far larger than the rest, and would leave those pale.
  const full = numbers.map(Math.abs).toSorted((a, b) => a - b)[Math.floor(0.9 * numbers.length)] || 1;
  const stripes = (sign: number): string =>
    numbers.map((number, at) => `M${at} 1h1v${-Math.min(1, Math.max(0, (sign * number) / full)) * sign}h-1z`).join("");
  return (
    <svg className="number-strip" viewBox={`0 0 ${numbers.length} 2`} preserveAspectRatio="none" aria-hidden>
      <path data-series={2} d={stripes(1)} />
      <path data-series={1} d={stripes(-1)} />
    </svg>
  );
}
