import type { ReactNode } from "react";

import { percent } from "./format";
import { bandOf } from "./sureness";

/** A bar whose full width is 100% of the odds. A plain one stands for many tokens, or for odds after the dials. */
export function OddsBar({ p, plain = false }: { p: number | null; plain?: boolean }): ReactNode {
  return (
    <span className="odds">
      <span className="track">
        {p !== null && p > 0 && (
          <span className={`fill ${plain ? "plain" : bandOf(p)}`} style={{ width: `${100 * p}%` }} />
        )}
      </span>
      <span className="figure">{percent(p)}</span>
    </span>
  );
}
