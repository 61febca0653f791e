// The monitor's readings.
import { client, reply, type Schemas } from "./transport";

export type ProcessUse = Schemas["ProcessUse"];
export type MachineSample = Schemas["MachineSample"];
export type Unit = Schemas["Unit"];
export type ServedSample = Schemas["ServedSample"];
export type Stretch = Schemas["Stretch"];
export type Readings = Schemas["Readings"];

// A server that hangs must not leave its last figures on show.
const PATIENCE_MS = 5000;

export function readMonitor(after: number): Promise<Readings> {
  return reply(client.GET("/api/monitor", { params: { query: { after } }, signal: AbortSignal.timeout(PATIENCE_MS) }));
}
