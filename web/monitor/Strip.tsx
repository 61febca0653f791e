import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ReactNode } from "react";

import { Chart, latestOf } from "./Chart";
import { gpus, isRemote, memory, processor, served } from "./series";
import { useReadings } from "./useReadings";

const EVERY_MS = 1000;
const SPAN_MS = 20_000;

/** Effort and memory where the model runs, small enough for the wall. It opens the monitor. */
export function Strip(): ReactNode {
  const { readings, lost } = useReadings(EVERY_MS);
  const here =
    readings &&
    (gpus(readings).length > 0 && readings.engine ? gpus(readings) : [processor(readings), memory(readings)]);
  const remote = readings && isRemote(readings);
  return (
    <a className="strip" href="/monitor/" target="_blank" title={t`Open the monitor`}>
      <span className="for-readers">{t`Open the monitor`}</span>
      {readings &&
        (remote ? served(readings) : here)?.slice(0, 2).map((series) => (
          <span key={series.label}>
            <span className="small">
              {series.label} <b>{latestOf(series)}</b>
            </span>
            <Chart series={series} readings={readings} spanMs={SPAN_MS} />
          </span>
        ))}
      {lost && <span className="small">{t`No readings`}</span>}
      {remote && (
        <span className="small">
          <Trans>on {readings.engine?.host}</Trans>
        </span>
      )}
    </a>
  );
}
