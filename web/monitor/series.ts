import { t } from "@lingui/core/macro";

import type { MachineSample, Readings, Unit } from "../api/monitor";
import { asWritten } from "../language/sentences";
import { bytes, count, decimal, wholePercent } from "../shared/format";
import type { Series } from "./Chart";

const SHOW: Record<Unit, (value: number) => string> = {
  count: (value) => count(Math.round(value)),
  rate: (value) => count(Math.round(value)),
  share: (value) => wholePercent(value),
  bytes,
};

function ofMachine(
  { machine }: Readings,
  label: string,
  unit: Unit,
  read: (sample: MachineSample) => number | null | undefined,
  most?: number | null,
): Series {
  const points: Series["points"] = machine.map((sample) => [sample.time_ms, read(sample)]);
  return { label, points, show: SHOW[unit], most: unit === "share" ? 1 : (most ?? undefined) };
}

export function processor(readings: Readings): Series {
  return ofMachine(readings, t`Processor`, "share", ({ cores }) =>
    cores.length > 0 ? cores.reduce((sum, core) => sum + core) / cores.length : null,
  );
}

export function eachCore(readings: Readings): Series[] {
  return (readings.machine.at(-1)?.cores ?? []).map((_, core) =>
    ofMachine(readings, t`Core ${core + 1}`, "share", ({ cores }) => cores[core]),
  );
}

export function memory(readings: Readings): Series {
  const total = readings.machine.at(-1)?.memory.total_bytes;
  return ofMachine(readings, t`Memory`, "bytes", (sample) => (total ? sample.memory.bytes : null), total);
}

/** Gives nothing if that process is not on this machine, or may not be looked at. */
export function process(readings: Readings, which: "seeit" | "engine", name: string): Series[] {
  const last = readings.machine.at(-1);
  if (!last?.[which]) return [];
  const effort = ofMachine(
    readings,
    t`${name}: cores busy`,
    "count",
    (sample) => sample[which]?.cores,
    last.cores.length,
  );
  return [
    { ...effort, show: (value) => decimal(value, 1) },
    ofMachine(readings, t`${name}: memory`, "bytes", (sample) => sample[which]?.bytes),
  ];
}

export function gpus(readings: Readings): Series[] {
  const all = readings.machine.at(-1)?.gpus ?? [];
  return all.flatMap(({ total_bytes }, index) => {
    const name = all.length > 1 ? `GPU ${index + 1}` : "GPU";
    return [
      ofMachine(readings, name, "share", (sample) => sample.gpus[index]?.busy),
      ofMachine(readings, t`${name} memory`, "bytes", (sample) => sample.gpus[index]?.bytes, total_bytes),
    ];
  });
}

export function served({ served: samples }: Readings): Series[] {
  return (samples.at(-1)?.readings ?? []).map(({ name, unit }) => ({
    label: asWritten(name),
    points: samples.map(({ time_ms, readings }) => [time_ms, readings.find((other) => other.name === name)?.value]),
    show: SHOW[unit],
    most: unit === "share" ? 1 : undefined,
  }));
}

export function isRemote({ engine }: Readings): boolean {
  return engine !== null && !/^(127\.0\.0\.1|localhost|\[::1\])(:|$)/.test(engine.host);
}
