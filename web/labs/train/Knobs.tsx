import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

const [ACROSS, SIZE] = [16, 26];
// A weight of this size turns its knob as far as it goes.
const FULL_TURN = { weight: 0.22, degrees: 150 };

interface Props {
  weights: (number | null)[];
  /** With these, each knob also shows which way it has just moved. */
  before?: (number | null)[] | undefined;
}

/** Some of the model's weights, each as a knob that points up at 0. */
export function Knobs({ weights, before }: Props): ReactNode {
  const height = SIZE * Math.ceil(weights.length / ACROSS);
  return (
    <svg
      className="knobs"
      viewBox={`0 0 ${ACROSS * SIZE} ${height}`}
      role="img"
      aria-label={t`Weights, drawn as knobs`}
    >
      {weights.map((weight, at) => {
        const angle = FULL_TURN.degrees * Math.tanh((weight ?? 0) / FULL_TURN.weight);
        const moved = before && Math.sign((weight ?? 0) - (before[at] ?? 0));
        return (
          <g
            key={at}
            transform={`translate(${SIZE * ((at % ACROSS) + 0.5)} ${SIZE * (Math.floor(at / ACROSS) + 0.5)})`}
          >
            <circle r={11} data-moved={moved} />
            <line y2={-10} transform={`rotate(${angle})`} />
          </g>
        );
      })}
    </svg>
  );
}
