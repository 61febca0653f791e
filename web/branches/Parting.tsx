import { type ReactNode, useEffect, useRef } from "react";

import { AnswerStatus } from "../answer/AnswerStatus";
import { AnswerText } from "../answer/AnswerText";
import { plural, showControls } from "../shared/format";
import type { Answer } from "../state/feed";
import { useWallFocus } from "../state/looking";
import { fill } from "../state/server";
import { sameTokens, sharedLength } from "../state/tree";

const LEAD_IN_TOKENS = 16;

/** Two answers side by side, from the token at which they part. */
export function Parting({ a, b }: { a: Answer; b: Answer }): ReactNode {
  const focus = useWallFocus();
  const element = useRef<HTMLElement>(null);
  useEffect(() => void element.current?.scrollIntoView({ block: "nearest" }), []);
  const shared = sharedLength(a, b);
  const leadIn = a.tokens.slice(Math.max(0, shared - LEAD_IN_TOKENS), shared).map((token) => token.adds);
  return (
    <section ref={element} className="parting" aria-label="Two answers from where they part">
      <p>
        <span className="quiet">
          {sameTokens(a, b)
            ? "They are the same, token for token. "
            : shared > 0
              ? `They part after ${plural(shared, "token")}: `
              : "They part at the first token."}
        </span>
        <span dir="auto">{(shared > LEAD_IN_TOKENS ? "…" : "") + showControls(leadIn.join(""))}</span>
      </p>
      <div className="columns">
        {[a, b].map((answer) => (
          <div key={answer.id} className="column">
            <AnswerText answer={answer} focus={focus} fill={fill} from={shared} />
            <AnswerStatus answer={answer} />
          </div>
        ))}
      </div>
    </section>
  );
}
