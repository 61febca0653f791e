// Compression and archives, for src/browser/stand_ins/formats.cpp.
import { deflateSync, inflateSync, unzipSync, Unzlib } from "fflate";

import { type Bytes, textOf } from "./bytes";
import type { Services } from "./core";

// Deflate unpacks to at most a thousand times its size, so small steps cannot overshoot a limit by much.
const STEP_BYTES = 4096;

function inflateUpTo(packed: Uint8Array, limit: number): Uint8Array {
  const pieces: Uint8Array[] = [];
  let size = 0;
  const inflater = new Unzlib((piece) => {
    pieces.push(piece.subarray(0, limit - size));
    size = Math.min(limit, size + piece.length);
  });
  for (let at = 0; at < packed.length && size < limit; at += STEP_BYTES)
    inflater.push(packed.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= packed.length);
  const whole = new Uint8Array(size);
  pieces.reduce((at, piece) => (whole.set(piece, at), at + piece.length), 0);
  return whole;
}

function orNothing(work: () => Uint8Array | string): (Uint8Array | string)[] {
  try {
    return [work()];
  } catch {
    return [];
  }
}

function entryOf(archive: Bytes, name: string, limit: number): Uint8Array | undefined {
  let claimed = 0;
  // It unpacks into as much room as the archive states, and no further.
  const entries = unzipSync(archive, {
    filter: (entry) => entry.name === name && (claimed = entry.originalSize) < limit,
  });
  return claimed >= limit ? new Uint8Array(limit) : Object.values(entries)[0];
}

export const formatServices: Services = {
  deflate: (bytes) => [deflateSync(bytes, { level: 1 })],
  inflate: (bytes) => [inflateSync(bytes)],
  inflate_up_to: (packed, limit) => orNothing(() => inflateUpTo(packed, Number(textOf(limit)))),
  archive_size: (archive) =>
    orNothing(() => {
      let size = 0;
      unzipSync(archive, { filter: ({ originalSize }) => ((size += originalSize), false) });
      return String(Math.min(size, Number.MAX_SAFE_INTEGER));
    }),
  archive_entry(archive, name, limit) {
    const entry = entryOf(archive, textOf(name), Number(textOf(limit)));
    return entry ? [entry] : [];
  },
};
