import type { ReactNode } from "react";

import type { TrainView } from "../../api/training";
import { BestGuesses } from "../../shared/BestGuesses";
import { percent } from "../../shared/format";
import { TokenLabel } from "../../shared/TokenLabel";

export const STAGES = 5;
export const NUDGE_STAGE = 4;

/** One step of training, for one of its tokens. It shows the first `stage` of its five parts. */
export function SlowStep({ nudge, stage }: { nudge: NonNullable<TrainView["nudge"]>; stage: number }): ReactNode {
  const { text, right, guesses, p_after } = nudge;
  const parts: [string, ReactNode][] = [
    ["The text", `${text} …`],
    ["The guess", guesses[0] && <BestGuesses top={guesses} own={guesses[0]} rows={4} />],
    [
      "The right token",
      <>
        <b>
          <TokenLabel text={right.text} />
        </b>{" "}
        had odds of <b>{percent(right.p)}</b>.
      </>,
    ],
    [
      "The nudge",
      "Every weight turns a little, to suit all 512 tokens of this step. Green knobs rose, and purple ones fell.",
    ],
    [
      "The new odds",
      <>
        From {percent(right.p)} to <b>{percent(p_after)}</b>.{" "}
        {p_after < right.p && "The step's other tokens pulled the other way."}
      </>,
    ],
  ];
  return (
    <ol className="slow-step" aria-live="polite">
      {parts.map(([name, content], at) => (
        <li key={name} className="card">
          <h3>
            {at + 1} {name}
          </h3>
          {at < stage && <div dir="auto">{content}</div>}
        </li>
      ))}
    </ol>
  );
}
