import type { ReactNode } from "react";

import type { Box } from "../../api/labs";
import { TokenLabel } from "../../shared/TokenLabel";

/** A box for each token, with its id. `fresh` is the place of one to point out. */
export function Boxes({ tokens, fresh }: { tokens: Box[]; fresh?: number }): ReactNode {
  return tokens.map(({ id, text, piece }, place) => (
    <span key={place} className={["box", piece && "piece", place === fresh && "fresh"].filter(Boolean).join(" ")}>
      <TokenLabel text={text} />
      <small>{id}</small>
    </span>
  ));
}
