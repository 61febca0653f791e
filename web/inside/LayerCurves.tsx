import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { scaleLinear, scaleLog } from "d3-scale";
import type { ReactNode } from "react";

import type { LensView } from "../api/labs";
import { count, wholePercent } from "../shared/format";
import { LineChart } from "../shared/LineChart";
import { Segments } from "../shared/Segments";
import { TokenLabel, TokenName } from "../shared/TokenLabel";
import { useDetail } from "../state/useDetail";

const MEASURES = [
  ["rank", t`Rank`],
  ["p", t`Odds`],
] as const;

/** How the final guesses rise through the layers, and where the winner takes the lead for good. */
export function LayerCurves({ lens: { curves, layers } }: { lens: LensView }): ReactNode {
  const [measure, setMeasure] = useDetail("curves");
  const [winner] = curves;
  const leadsFrom = (winner?.rank.findLastIndex((rank) => rank > 1) ?? -1) + 1;
  const lowest = Math.max(10, ...curves.flatMap(({ rank }) => rank));
  const ranks = [1, 10, 100, 1000, 10_000, 100_000].filter((rank) => rank <= lowest);
  return (
    <>
      <p className="finding">
        <Trans>
          <TokenName text={winner?.text ?? ""} /> leads from layer <b>{leadsFrom}</b> on. The layers count from 0 to{" "}
          {layers.length - 1}.
        </Trans>
      </p>
      <div className="stack">
        <Segments label={t`What the curves show`} options={MEASURES} value={measure} onChange={setMeasure} />
        <LineChart
          label={t`The final guesses, layer by layer`}
          x={scaleLinear([0, layers.length - 1], [0, 1])}
          y={measure === "rank" ? scaleLog([lowest, 1], [0, 1]) : scaleLinear([0, 1], [0, 1])}
          yTicks={
            measure === "rank" ? ranks.map((rank) => [rank, count(rank)]) : [0, 0.5, 1].map((p) => [p, wholePercent(p)])
          }
          xName={t`Layer`}
          mark={{ at: leadsFrom, text: t`takes the lead` }}
          curves={curves.map((curve) => ({
            name: <TokenLabel text={curve.text} />,
            points: (measure === "rank" ? curve.rank : curve.p).map((value, layer) => [layer, value]),
          }))}
        />
      </div>
    </>
  );
}
