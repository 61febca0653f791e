// The site's large files. The build compresses them, since a plain file server would not.
import { decompress } from "fzstd";

import { NOT_FETCHED } from "../../api/workerMessages";
import type { Bytes } from "./bytes";

/** scripts/build-site.ts fills this in: each name's file, beside this worker's own. */
declare const SITE_ASSETS: Record<string, string>;

export const hasAsset = (name: string): boolean => Object.hasOwn(SITE_ASSETS, name);
export const assetUrl = (name: string): string => new URL(SITE_ASSETS[name] ?? "", location.href).href;

// The copy fills its buffer, which the decoder's own view does not.
const unpacked = (file: ArrayBuffer): Bytes => decompress(new Uint8Array(file)).slice();

export async function fetchAsset(name: string): Promise<Bytes> {
  const response = await fetch(assetUrl(name)).catch(() => undefined);
  if (!response?.ok) throw new Error(NOT_FETCHED);
  return unpacked(await response.arrayBuffer());
}

/** For the core, which cannot wait for a promise. */
export function fetchAssetNow(name: string): Uint8Array {
  const request = new XMLHttpRequest();
  request.open("GET", assetUrl(name), false);
  request.responseType = "arraybuffer";
  try {
    request.send();
    return unpacked(request.response as ArrayBuffer);
  } catch {
    throw new Error(NOT_FETCHED);
  }
}
