import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ReactNode } from "react";

import { labApi } from "../../api/labs";
import type { Model } from "../../api/types";
import { NumberField, WholeField } from "../../dials/NumberField";
import { FileButton } from "../../shared/FileButton";
import { exact, plural, shortName } from "../../shared/format";
import { Problem } from "../../shared/Problem";
import { useReply } from "../../state/useReply";
import { Fold } from "../../shared/Fold";
import { costQuery, type USUAL_CEILING } from "./ceilingChoice";
import { IdealCost } from "./IdealCost";

type Chosen = typeof USUAL_CEILING;

const CONTEXTS = [
  0, 100, 250, 500, 1000, 2000, 4000, 8000, 16_000, 32_000, 64_000, 128_000, 256_000, 512_000, 1_000_000,
];
const DEVICES = {
  "h100-sxm": "H100 SXM",
  "h200-sxm": "H200 SXM",
  "a100-sxm": "A100 SXM",
  "rtx-4090": "RTX 4090",
  "this-machine": t`This machine`,
};
const FIGURES = [
  ["memory_gb", t`Memory, GB`],
  ["bandwidth_gbs", t`Bandwidth, GB/s`],
  ["tflops", "TFLOPS"],
] as const;
const MOST_CONFIG_BYTES = 100_000;
const aboveZero = (value: number): string => (value > 0 ? "" : t`It must be a number above 0.`);

/** The ideal time of a round, for any model on any device. */
export function Ceiling({
  chosen,
  set,
  loaded,
}: {
  chosen: Chosen;
  set: (change: Partial<Chosen>) => void;
  loaded: Model | undefined;
}): ReactNode {
  const { model, config, bits, device, devices, context } = chosen;
  const { reply: cost, error, waiting } = useReply(costQuery(chosen), labApi.cost);
  const models = {
    "llama-3.1-8b": "Llama 3.1 8B",
    "llama-3.1-70b": "Llama 3.1 70B",
    ...(loaded && { loaded: shortName(loaded.name) }),
    ...(config && { [model]: model }),
  };
  const options = (names: Record<string, string>): ReactNode =>
    Object.entries(names).map(([value, label]) => (
      <option key={value} value={value}>
        {label}
      </option>
    ));

  return (
    <section className="card" aria-label={t`The ideal ceiling`} aria-busy={waiting}>
      <div className="row ceiling-choices">
        <select
          aria-label={t`Model`}
          value={model}
          onChange={(event) => set({ model: event.target.value, config: "" })}
        >
          {options(models)}
        </select>
        {t`on`}
        <WholeField
          label={t`How many devices`}
          value={devices}
          min={1}
          max={100_000}
          onChange={(value) => set({ devices: value ?? 1 })}
        />
        ×
        <select
          aria-label={t`Device`}
          value={device}
          onChange={(event) => set({ device: event.target.value, memory_gb: 0, bandwidth_gbs: 0, tflops: 0 })}
        >
          {options(DEVICES)}
        </select>
        {FIGURES.some(([name]) => chosen[name]) && <span className="small">{t`with your own figures`}</span>}
        <label className="row slider">
          <span>
            <Trans>
              Conversation so far: <b>{plural(context, "token")}</b>
            </Trans>
          </span>
          <input
            type="range"
            aria-valuetext={plural(context, "token")}
            max={CONTEXTS.length - 1}
            value={CONTEXTS.findLastIndex((tokens) => tokens <= context)}
            onChange={(event) => set({ context: CONTEXTS[event.target.valueAsNumber] ?? 0 })}
          />
        </label>
      </div>
      <Problem>{error}</Problem>
      {cost && <IdealCost cost={cost} />}
      <p className="small">
        {t`Worked out, not measured: real engines reach a fraction of this speed. The sums leave out attention, so a long prefill really takes much longer.`}
        {device === "this-machine" && t` This machine's reading and sums were measured, with 8-bit weights.`}
      </p>
      <Fold name="other" title={t`Any other model or device`}>
        <div className="row own-figures">
          <FileButton
            onFile={async (file) => set({ model: file.name, config: await file.slice(0, MOST_CONFIG_BYTES).text() })}
          >{t`A model's config.json`}</FileButton>
          {model !== "loaded" && (
            <span className="row">
              {t`Bits a weight`}{" "}
              <NumberField
                label={t`Bits a weight`}
                value={bits}
                check={aboveZero}
                onChange={(value) => set({ bits: value ?? 16 })}
              />
            </span>
          )}
          {FIGURES.map(([name, label]) => (
            <span key={name} className="row">
              {label}
              <NumberField
                label={label}
                value={chosen[name] || null}
                placeholder={cost && exact(Number(cost.device[name].toPrecision(4)))}
                check={aboveZero}
                onChange={(value) => set({ [name]: value ?? 0 })}
              />
            </span>
          ))}
        </div>
      </Fold>
    </section>
  );
}
