import type { ReactNode } from "react";

import { showControls } from "./format";

/** A token's text, with a dot for each space so that " the" and "the" look different. */
export function TokenLabel({ text }: { text: string }): ReactNode {
  return (
    <bdi className="token-label">
      {showControls(text)
        .split(/( +)/)
        .map((piece, index) => (index % 2 ? <i key={index}>{"·".repeat(piece.length)}</i> : piece))}
    </bdi>
  );
}

/** A token that a sentence is about. */
export const TokenName = ({ text }: { text: string }): ReactNode => (
  <b>
    <TokenLabel text={text} />
  </b>
);
