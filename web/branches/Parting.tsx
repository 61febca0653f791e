import { t } from "@lingui/core/macro";
import { type ReactNode, useEffect, useRef } from "react";

import { AnswerStatus } from "../answer/AnswerStatus";
import { AnswerText } from "../answer/AnswerText";
import { plural, showControls } from "../shared/format";
import { nameAmong } from "../shared/variants";
import { type Answer, isWhole } from "../state/feed";
import { useWallFocus } from "../state/looking";
import { fill } from "../state/server";
import { sameTokens, sharedLength } from "../state/tree";

const LEAD_IN_TOKENS = 16;

/** How two answers stand to each other, and the position from which to show them. */
function compare(a: Answer, b: Answer): { says: string; from: number } {
  if (!isWhole(a) || !isWhole(b)) return { says: t`Reading them…`, from: 0 };
  const sameText = a.ending !== undefined && a.ending.text === b.ending?.text;
  if (a.tokens.length === 0 || b.tokens.length === 0)
    return { says: sameText ? t`Their text is the same.` : t`Their text differs.`, from: 0 };
  if (a.model.identity !== b.model.identity && sameText) return { says: t`Two models wrote the same text.`, from: 0 };
  if (sameTokens(a, b)) return { says: t`They are the same, token for token.`, from: 0 };
  const from = sharedLength(a, b);
  return { says: from > 0 ? t`They part after ${plural(from, "token")}: ` : t`They part at the first token.`, from };
}

/** Two answers side by side, from the token at which they part. */
export function Parting({ a, b }: { a: Answer; b: Answer }): ReactNode {
  const focus = useWallFocus();
  const element = useRef<HTMLElement>(null);
  useEffect(() => void element.current?.scrollIntoView({ block: "nearest" }), []);
  const { says, from } = compare(a, b);
  const leadIn = a.tokens.slice(Math.max(0, from - LEAD_IN_TOKENS), from).map((token) => token.adds);
  return (
    <section ref={element} className="parting" aria-label={t`Two answers from where they part`}>
      <p>
        <span className="quiet">{says}</span>
        <span dir="auto">{(from > LEAD_IN_TOKENS ? "…" : "") + showControls(leadIn.join(""))}</span>
      </p>
      <div className="columns">
        {[a, b].map((answer) => (
          <div key={answer.id} className="column">
            {a.model.identity !== b.model.identity && <h3>{nameAmong(answer.model, [a.model, b.model])}</h3>}
            <AnswerText answer={answer} focus={focus} fill={fill} from={from} />
            <AnswerStatus answer={answer} readOnly />
          </div>
        ))}
      </div>
    </section>
  );
}
