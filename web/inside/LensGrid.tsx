import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ReactNode } from "react";

import type { Place } from "../api/client";
import { insideApi } from "../api/inside";
import { Fold, useIsOpen } from "../shared/Fold";
import { count, percent } from "../shared/format";
import { HeatGrid } from "../shared/HeatGrid";
import { LineForm } from "../shared/LineForm";
import { Problem } from "../shared/Problem";
import { TokenLabel, TokenName } from "../shared/TokenLabel";
import { useDetail } from "../state/useDetail";
import { NOTHING, useReply } from "../state/useReply";

const PALEST_RANK = 1000;
const MOST_ROWS = 256;

// The grid opens at the foot of the panel.
const reveal = (grid: HTMLElement | null): void => void grid?.scrollIntoView({ block: "nearest" });

/** One token's rank among the guesses, after each layer and at each position of the text. */
export function LensGrid({ place }: { place: Place }): ReactNode {
  const open = useIsOpen("grid", false);
  const [follow, setFollow] = useDetail("follow");
  const [rows, setRows] = useDetail("lens_rows");
  const { reply, error, waiting } = useReply({ place, follow, rows, open }, () =>
    open ? insideApi.lensGrid(place, follow, rows) : NOTHING,
  );
  return (
    <Fold name="grid" className="lens-grid" title={t`Follow a token through the whole text`}>
      <div className="row">
        <LineForm label={t`A token to follow`} button={t`Follow`} keeps onSubmit={setFollow} />
        {reply && reply.first > 0 && rows < MOST_ROWS && (
          <button onClick={() => setRows(Math.min(MOST_ROWS, 2 * rows))}>{t`Earlier tokens`}</button>
        )}
        {waiting && <progress aria-label={t`Reading every layer`} />}
      </div>
      <Problem>{error}</Problem>
      {reply && (
        <div ref={reveal}>
          <p>
            <Trans>
              How near <TokenName text={reply.token.text} /> is to coming next, after each token and layer.
            </Trans>
          </p>
          <HeatGrid
            label={t`The followed token, by layer and position`}
            scale="sure"
            ends={[t`Number ${count(PALEST_RANK)} or worse`, t`the favourite`]}
            layers={reply.rank.length}
            rows={reply.texts.map((text, at) => (
              <TokenLabel key={at} text={text} />
            ))}
            heatAt={(layer, row) => {
              const rank = reply.rank[layer]?.[row] ?? PALEST_RANK;
              return {
                value: Math.max(0, 1 - Math.log(rank) / Math.log(PALEST_RANK)),
                title: t`Layer ${layer}: number ${count(rank)}, ${percent(reply.p[layer]?.[row] ?? null)}`,
              };
            }}
          />
        </div>
      )}
    </Fold>
  );
}
