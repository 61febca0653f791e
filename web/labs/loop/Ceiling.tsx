import type { ReactNode } from "react";

import { type Cost, type DeviceFigures, labApi, type StepCost } from "../../api/labs";
import type { Model } from "../../api/types";
import { NumberField, WholeField } from "../../dials/NumberField";
import { FileButton } from "../../shared/FileButton";
import { bytes, count, fineDuration, plural, roughCount, shortName } from "../../shared/format";
import { Problem } from "../../shared/Problem";
import { Term } from "../../shared/Term";
import { useLatestReply } from "../../state/useLatestReply";
import { Bar } from "../Lab";

/** A device's figure of 0 stands for its own. */
export const USUAL_CEILING = {
  model: "llama-3.1-8b",
  config: "",
  bits: 16,
  device: "h100-sxm",
  devices: 1,
  context: 1000,
  memory_gb: 0,
  bandwidth_gbs: 0,
  tflops: 0,
};
type Chosen = typeof USUAL_CEILING;

const CONTEXTS = [
  0, 100, 250, 500, 1000, 2000, 4000, 8000, 16_000, 32_000, 64_000, 128_000, 256_000, 512_000, 1_000_000,
];
const DEVICES = {
  "h100-sxm": "H100 SXM",
  "h200-sxm": "H200 SXM",
  "a100-sxm": "A100 SXM",
  "rtx-4090": "RTX 4090",
  "this-machine": "This machine",
};
const FIGURES = [
  ["memory_gb", "Memory, GB"],
  ["bandwidth_gbs", "Bandwidth, GB/s"],
  ["tflops", "TFLOPS"],
] as const;
const MOST_CONFIG_BYTES = 100_000;
const aboveZero = (value: number): string => (value > 0 ? "" : "It must be a number above 0.");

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
        {title}: <b className="lab-lead">{fineDuration(ms)}</b>,{" "}
        <Term means="A pass must both read its bytes and do its sums, and takes as long as the slower. Memory-bound means that the reading is slower.">
          {step.bound}-bound
        </Term>
        {children}
      </p>
      <ul>
        <Bar label="Reading" share={step.reading_ms / ms}>
          {fineDuration(step.reading_ms)}
        </Bar>
        <Bar label="Sums" share={step.computing_ms / ms}>
          {fineDuration(step.computing_ms)}
        </Bar>
      </ul>
    </div>
  );
}

function Result({ cost }: { cost: Cost }): ReactNode {
  const needed = cost.weight_bytes + cost.cache_bytes;
  const whole = Math.max(needed, cost.memory_bytes);
  return (
    <div className="ceiling">
      <div>
        <p className={cost.fits ? undefined : "problem"}>
          <b className="lab-lead">{cost.fits ? "It fits" : "It does not fit"}</b>: {bytes(needed)} in{" "}
          {bytes(cost.memory_bytes)}.{" "}
          <span className="small">
            {cost.weights_estimated && "About "}
            {roughCount(cost.weights)} weights; {count(cost.kv_bytes_per_token)} bytes of cache a token.
          </span>
        </p>
        <ul>
          <Bar label="Weights" share={cost.weight_bytes / whole}>
            {bytes(cost.weight_bytes)}
          </Bar>
          <Bar label="KV cache" share={cost.cache_bytes / whole}>
            {bytes(cost.cache_bytes)}
          </Bar>
        </ul>
      </div>
      <Step title={`Prefill of ${plural(cost.context, "token")}`} ms={cost.prefill_ms} step={cost.prefill} />
      <Step title="Decode of one more" ms={cost.decode_ms} step={cost.decode}>
        , at most {count(Number((1000 / cost.decode_ms).toPrecision(3)))} a second
      </Step>
    </div>
  );
}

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
  const figures: Partial<DeviceFigures> = Object.fromEntries(
    FIGURES.flatMap(([name]) => (chosen[name] ? [[name, chosen[name]]] : [])),
  );
  const {
    reply: cost,
    error,
    waiting,
  } = useLatestReply({ model, config: config || null, bits, device, devices, context, ...figures }, labApi.cost);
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
    <section className="card" aria-label="The ideal ceiling" aria-busy={waiting}>
      <h3>
        The ideal ceiling{" "}
        <span className="small">Worked out, not measured. Real engines reach a fraction of this speed.</span>
      </h3>
      <div className="row">
        <select aria-label="Model" value={model} onChange={(event) => set({ model: event.target.value, config: "" })}>
          {options(models)}
        </select>
        on
        <WholeField
          label="How many devices"
          value={devices}
          min={1}
          max={100_000}
          onChange={(value) => set({ devices: value ?? 1 })}
        />
        ×
        <select
          aria-label="Device"
          value={device}
          onChange={(event) => set({ device: event.target.value, memory_gb: 0, bandwidth_gbs: 0, tflops: 0 })}
        >
          {options(DEVICES)}
        </select>
        {Object.keys(figures).length > 0 && <span className="small">with your own figures</span>}
      </div>
      <label className="row slider">
        <span>
          Conversation so far: <b>{plural(context, "token")}</b>
        </span>
        <input
          type="range"
          aria-valuetext={plural(context, "token")}
          max={CONTEXTS.length - 1}
          value={CONTEXTS.findLastIndex((tokens) => tokens <= context)}
          onChange={(event) => set({ context: CONTEXTS[event.target.valueAsNumber] ?? 0 })}
        />
      </label>
      <Problem>{error}</Problem>
      {cost && <Result cost={cost} />}
      <p className="small">
        The sums leave out attention, so a long prefill really takes much longer.
        {device === "this-machine" && " This machine's reading and sums were measured, with 8-bit weights."}
      </p>
      <details>
        <summary className="small">Any other model or device</summary>
        <div className="row own-figures">
          <FileButton
            onFile={async (file) => set({ model: file.name, config: await file.slice(0, MOST_CONFIG_BYTES).text() })}
          >
            A model's config.json
          </FileButton>
          {model !== "loaded" && (
            <span className="row">
              Bits a weight{" "}
              <NumberField
                label="Bits a weight"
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
                placeholder={cost && String(Number(cost.device[name].toPrecision(4)))}
                check={aboveZero}
                onChange={(value) => set({ [name]: value ?? 0 })}
              />
            </span>
          ))}
        </div>
      </details>
    </section>
  );
}
