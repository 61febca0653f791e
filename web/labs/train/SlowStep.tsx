import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ReactNode } from "react";

import type { TrainView } from "../../api/training";
import { BestGuesses } from "../../shared/BestGuesses";
import { percent } from "../../shared/format";
import { TokenName } from "../../shared/TokenLabel";

export const STAGES = 5;
export const NUDGE_STAGE = 4;

/** One step of training, for one of its tokens. It shows the first `stage` of its five parts. */
export function SlowStep({ nudge, stage }: { nudge: NonNullable<TrainView["nudge"]>; stage: number }): ReactNode {
  const { text, right, guesses, p_after } = nudge;
  const parts: [string, ReactNode][] = [
    [t`The text`, `${text} …`],
    [t`The guess`, guesses[0] && <BestGuesses top={guesses} own={guesses[0]} rows={4} />],
    [
      t`The right token`,
      <Trans>
        <TokenName text={right.text} /> had odds of <b>{percent(right.p)}</b>.
      </Trans>,
    ],
    [
      t`The nudge`,
      t`Every weight turns a little, to suit all 512 tokens of this step. Green knobs rose, and purple ones fell.`,
    ],
    [
      t`The new odds`,
      <>
        <Trans>
          From {percent(right.p)} to <b>{percent(p_after)}</b>.
        </Trans>{" "}
        {p_after < right.p && t`The step's other tokens pulled the other way.`}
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
