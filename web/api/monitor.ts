// The monitor's readings. docs/api.md describes each field.
import { call } from "./client";

export interface ProcessUse {
  cores: number;
  bytes: number;
}

export interface MachineSample {
  time_ms: number;
  cores: number[];
  memory: { bytes: number; total_bytes: number };
  seeit: ProcessUse | null;
  engine: ProcessUse | null;
  gpus: { name: string; busy: number | null; bytes: number | null; total_bytes: number | null }[];
}

export type Unit = "count" | "rate" | "share" | "bytes";

export interface ServedSample {
  time_ms: number;
  readings: { name: string; unit: Unit; value: number | null }[];
}

export interface Stretch {
  kind: "prefill" | "answer" | "notes";
  begin_ms: number;
  end_ms: number | null;
}

export interface Readings {
  now_ms: number;
  host: string;
  engine: { label: string; host: string; problem?: string } | null;
  machine: MachineSample[];
  served: ServedSample[];
  activity: Stretch[];
}

export function readMonitor(after: number): Promise<Readings> {
  return call(`monitor?after=${after}`);
}
