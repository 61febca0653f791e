import type { CostQuery } from "../../api/labs";

/** A figure of 0 stands for the device's own. */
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

export function costQuery({
  model,
  config,
  bits,
  device,
  devices,
  context,
  memory_gb,
  bandwidth_gbs,
  tflops,
}: typeof USUAL_CEILING): CostQuery {
  const figures = Object.entries({ memory_gb, bandwidth_gbs, tflops }).filter(([, figure]) => figure);
  return { model, config: config || null, bits, device, devices, context, ...Object.fromEntries(figures) };
}
