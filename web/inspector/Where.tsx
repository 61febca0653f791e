import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { toChips } from "../answer/chips";
import { count, showControls } from "../shared/format";
import { TokenLabel } from "../shared/TokenLabel";
import type { Drawn } from "../state/feed";
import type { Focus, Target } from "../state/useFocus";

const LEAD_IN_TOKENS = 8;

/** Which token the panel is about, by the words that lead up to it. */
export function Where({
  target,
  focus,
  children,
}: {
  target: Target<Drawn>;
  focus: Focus<Drawn>;
  children?: ReactNode;
}): ReactNode {
  const { of, position, token } = target;
  const leadIn = of.tokens.slice(Math.max(0, position - LEAD_IN_TOKENS), position).map((earlier) => earlier.adds);
  // A lead-in that is cut starts with a whole word, where the script has spaces.
  const firstWord =
    position > LEAD_IN_TOKENS
      ? Math.max(
          0,
          leadIn.findIndex((adds) => adds.startsWith(" ")),
        )
      : 0;
  const piece = token.unfinished || of.tokens[position - 1]?.unfinished;
  const whole = piece && toChips(of.tokens).find((chip) => chip.end > position)?.text;
  return (
    <div className="where">
      <span className="quiet">{t`Token ${count(position + 1)}`}</span>
      <span className="lead-in">
        <span dir="auto">
          {whole ? t`a piece of ` : showControls(leadIn.slice(firstWord).join(""))}
          <b>{whole ? <bdi>{whole}</bdi> : <TokenLabel text={token.text} />}</b>
        </span>
      </span>
      {focus.pinned && (
        <button
          className="plain"
          aria-label={t`Unpin`}
          title={t`Unpin`}
          onClick={() => focus.look({ pinned: undefined, tab: "guesses" })}
        >
          ×
        </button>
      )}
      {children}
    </div>
  );
}
