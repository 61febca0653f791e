import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ReactNode } from "react";

import type { Cost, StepCost } from "../../api/labs";
import { bytes, count, fineDuration, plural, roughCount } from "../../shared/format";
import { Term } from "../../shared/Term";
import { Bar } from "../Bar";

const threeDigits = (number: number): string => count(Number(number.toPrecision(3)));

function Step({
  title,
  ms,
  step,
  children,
}: {
  title: string;
  ms: number;
  step: StepCost;
  children?: ReactNode;
}): ReactNode {
  return (
    <div>
      <p>
        {title}: <b className="lab-lead">{fineDuration(ms)}</b>
        <span className="small">
          <Trans>
            It is{" "}
            <Term
              means={t`A pass must both read its bytes and do its sums, and takes as long as the slower. Memory-bound means that the reading is slower.`}
            >
              {step.bound === "memory" ? t`memory-bound` : t`compute-bound`}
            </Term>
          </Trans>
          {children}.
        </span>
      </p>
      <ul>
        <Bar label={t`Reading`} share={step.reading_ms / ms}>
          {fineDuration(step.reading_ms)}
        </Bar>
        <Bar label={t`Sums`} share={step.computing_ms / ms}>
          {fineDuration(step.computing_ms)}
        </Bar>
      </ul>
    </div>
  );
}

/** Whether a model fits a device, and the least time that its prefill and its decode can take there. */
export function IdealCost({ cost }: { cost: Cost }): ReactNode {
  const needed = cost.weight_bytes + cost.cache_bytes + cost.state_bytes;
  const whole = Math.max(needed, cost.memory_bytes);
  return (
    <div className="ceiling side-by-side">
      <div>
        <p className={cost.fits ? undefined : "problem"}>
          <Trans>
            <b className="lab-lead">{cost.fits ? t`It fits` : t`It does not fit`}</b>: {bytes(needed)} in{" "}
            {bytes(cost.memory_bytes)}.
          </Trans>{" "}
          <span className="small">
            {cost.weights_estimated && t`About `}
            {t`${roughCount(cost.weights)} weights`}
            {cost.active_weights < cost.weights && t`, of which a token uses ${roughCount(cost.active_weights)}`}
            {t`; ${threeDigits(cost.kv_bytes_per_token / 1024)} KiB of cache a token (${count(cost.kv_bytes_per_token)} bytes).`}
          </span>
        </p>
        <ul>
          <Bar label={t`Weights`} share={cost.weight_bytes / whole}>
            {bytes(cost.weight_bytes)}
          </Bar>
          <Bar label={t`KV cache`} share={cost.cache_bytes / whole}>
            {bytes(cost.cache_bytes)}
          </Bar>
          {cost.state_bytes > 0 && (
            <Bar label={t`Fixed state`} share={cost.state_bytes / whole}>
              {bytes(cost.state_bytes)}
            </Bar>
          )}
        </ul>
      </div>
      <Step title={t`Prefill of ${plural(cost.context, "token")}`} ms={cost.prefill_ms} step={cost.prefill} />
      <Step
        title={t`Decode of one more`}
        ms={cost.decode_ms}
        step={cost.decode}
      >{t`, and gives at most ${threeDigits(1000 / cost.decode_ms)} tokens a second`}</Step>
    </div>
  );
}
