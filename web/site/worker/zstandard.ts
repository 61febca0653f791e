// Zstandard for conversation files of version 2, in which each answer is packed against the one before.
import { compressUsingDict, createCCtx, createDCtx, decompressUsingDict, init } from "@bokuweb/zstd-wasm";

import type { Services } from "./core";

const LEVEL = 3;

let started: Promise<void> | undefined;

export async function zstandardServices(): Promise<Services> {
  await (started ??= init());
  const [packer, unpacker] = [createCCtx(), createDCtx()];
  return {
    pack_after: (text, earlier) => [compressUsingDict(packer, text, earlier, LEVEL)],
    unpack_after: (packed, earlier) => [decompressUsingDict(unpacker, packed, earlier)],
  };
}
