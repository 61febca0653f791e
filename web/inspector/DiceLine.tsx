import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import type { Dice } from "../api/types";
import { decimal } from "../shared/format";
import { TokenLabel } from "../shared/TokenLabel";

const WIDE_ENOUGH_FOR_TEXT = 0.07;

/** The survivors side by side from 0 to 1, each as wide as its odds, and the spot that the dice chose. */
export function DiceLine({ dice, pick }: { dice: Dice; pick: number }): ReactNode {
  const percent = (share: number): string => `${100 * share}%`;
  return (
    <div
      className="dice"
      role="img"
      aria-label={t`The dice rolled ${decimal(dice.roll, 3)}, within the pick's stretch from ${decimal(dice.pick_start, 3)} to ${decimal(dice.pick_end, 3)}.`}
    >
      {dice.segments.map(({ id, text, p }) => (
        <span key={id} className={id === pick ? "segment won" : "segment"} style={{ width: percent(p) }}>
          {p >= WIDE_ENOUGH_FOR_TEXT && <TokenLabel text={text} />}
        </span>
      ))}
      <span className="roll" style={{ left: percent(dice.roll) }} />
    </div>
  );
}
