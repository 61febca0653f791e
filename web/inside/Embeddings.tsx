import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ReactNode } from "react";

import { labApi, type Spot } from "../api/labs";
import { weightsApi } from "../api/weights";
import { count, decimal } from "../shared/format";
import { Problem } from "../shared/Problem";
import { Term } from "../shared/Term";
import { TokenLabel, TokenName } from "../shared/TokenLabel";
import { WordMap } from "../shared/WordMap";
import { useDetail } from "../state/useDetail";
import { NOTHING, useReply } from "../state/useReply";
import { NumberStrip } from "./NumberStrip";

function TypedWords(): ReactNode {
  const [typed, setTyped] = useDetail("words");
  const { reply, error } = useReply(typed.split(/[\s,，、]+/).filter(Boolean), weightsApi.map);
  const pieced = reply?.words.filter(({ ids }) => ids.length > 1).map(({ text }) => text) ?? [];
  return (
    <div className="stack">
      {reply && <WordMap words={reply.words} />}
      <input
        aria-label={t`Words for the map`}
        dir="auto"
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
      <Problem>{error}</Problem>
      <p className="small">
        {t`The map flattens all those numbers to two, so it loses most.`}{" "}
        {pieced.length > 0 && t`A word of several tokens stands at their mean: ${pieced.join(", ")}.`}
      </p>
    </div>
  );
}

/** The row of numbers with which the last token enters the model, the rows most like it, and a map of any words. */
export function Embeddings({ spot }: { spot: Spot }): ReactNode {
  const lens = useReply(spot, labApi.lens);
  const { reply, error, waiting } = useReply(lens.reply?.before.at(-1)?.id, (id) =>
    id === undefined ? NOTHING : weightsApi.neighbours(id),
  );
  return (
    <div className="embeddings" aria-busy={lens.waiting || waiting}>
      <p className="finding">
        {reply && (
          <Trans>
            <TokenName text={reply.token.text} /> goes in as these {count(reply.row.length)} numbers.
          </Trans>
        )}
      </p>
      <Problem>{lens.error ?? error}</Problem>
      {reply && (
        <div className="stack">
          <NumberStrip numbers={reply.row} />
          <p className="row neighbours">
            <Term
              means={t`The tokens whose rows point most nearly the same way. 1 is the very same direction.`}
            >{t`Nearest`}</Term>
            {reply.neighbours.map(({ id, text, likeness }) => (
              <span key={id}>
                <TokenLabel text={text} /> <span className="small">{decimal(likeness, 2)}</span>
              </span>
            ))}
          </p>
        </div>
      )}
      <TypedWords />
    </div>
  );
}
