// Downloads one part of a model, from where an earlier try stopped, and checks it.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";

import type { Part } from "./model_list";

export const CHUNK_BYTES = 4 << 20;
// A browser holds all of a reply that it is given faster than it is read, so a large part is asked for in pieces.
const REQUEST_BYTES = 4 * CHUNK_BYTES;
const SILENCE_MS = 30_000;
// Wi-Fi in a full room drops for a few seconds at a time.
const OUTAGE_MS = 10_000;
const TRY_AGAIN_MS = 1000;

/** Where a part's chunks wait. The last chunk is put only once the whole part has proved sound. */
export interface Shelf {
  chunks: (part: Part) => Promise<Blob[]>;
  put: (part: Part, index: number, chunk: Blob) => Promise<void>;
  drop: (part: Part) => Promise<void>;
}

export interface Queued {
  ahead: number;
  seconds: number | null;
}

export interface Watcher {
  signal: AbortSignal;
  /** It hears how many bytes of the part are here, and of the wait if a classroom has a queue. */
  onProgress: (done: number, queued?: Queued) => void;
}

class NetworkFault extends Error {}

const pause = (milliseconds: number, signal: AbortSignal): Promise<unknown> =>
  new Promise((go) => {
    setTimeout(go, milliseconds);
    signal.addEventListener("abort", go);
  });

const brokeOff = (cause?: unknown): Error =>
  new NetworkFault("The download broke off. Try again: it goes on from where it stopped.", { cause });

async function inTurn(
  url: URL,
  range: string | undefined,
  signal: AbortSignal,
  onQueued: (queued: Queued) => void,
): Promise<Response> {
  for (;;) {
    const headers = range ? { Range: range } : {};
    const response = await fetch(url, { headers, signal, cache: "no-store", referrerPolicy: "no-referrer" });
    const seconds = Number(response.headers.get("Retry-After"));
    if (response.status !== 503 || !(seconds > 0 && seconds * 1000 < SILENCE_MS)) return response;
    onQueued((await response.json()) as Queued);
    await pause(1000 * seconds, signal);
  }
}

/** A part's bytes from `start` on, as they come. */
async function* bytesFrom(url: URL, start: number, size: number, watcher: Watcher): AsyncGenerator<Uint8Array> {
  const silence = new AbortController();
  const { signal } = silence;
  watcher.signal.throwIfAborted();
  watcher.signal.addEventListener("abort", () => silence.abort(), { signal });
  let timer: ReturnType<typeof setTimeout> | undefined;
  const onLife = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => silence.abort(), SILENCE_MS);
  };
  try {
    for (let done = start; done < size;) {
      onLife();
      const asked = Math.min(done + REQUEST_BYTES, size);
      const range = asked - done < size ? `bytes=${done}-${asked - 1}` : undefined;
      const response = await inTurn(url, range, signal, (queued) => (onLife(), watcher.onProgress(done, queued))).catch(
        (cause: unknown) => {
          throw new NetworkFault(`${url.host} cannot be reached. Check the network, and try again.`, { cause });
        },
      );
      if (!response.ok || !response.body)
        throw new Error(`${url.host} refused the download, with status ${response.status}.`);
      // A host that knows no ranges sends all of it.
      const [first, end] = response.status === 206 ? [done, asked] : [0, size];
      for (let at = first, reader = response.body.getReader(); at < end;) {
        const { value } = await reader.read().catch((cause: unknown) => Promise.reject(brokeOff(cause)));
        if (!value) throw brokeOff();
        onLife();
        yield value.subarray(Math.max(0, done - at), end - at);
        at += value.length;
      }
      done = end;
    }
  } finally {
    clearTimeout(timer);
    silence.abort();
  }
}

/** As bytesFrom, but waits out a short outage. */
async function* bytesThroughOutages(
  url: URL,
  start: number,
  size: number,
  watcher: Watcher,
): AsyncGenerator<Uint8Array> {
  for (let done = start, outageBegan = Infinity; done < size;) {
    try {
      for await (const bytes of bytesFrom(url, done, size, watcher)) {
        done += bytes.length;
        if (bytes.length > 0) outageBegan = Infinity;
        yield bytes;
      }
    } catch (fault) {
      outageBegan = Math.min(outageBegan, performance.now());
      const gaveUp = watcher.signal.aborted || performance.now() - outageBegan > OUTAGE_MS;
      if (gaveUp || !(fault instanceof NetworkFault)) throw fault;
      await pause(TRY_AGAIN_MS, watcher.signal);
    }
  }
}

export async function downloadPart(part: Part, base: string, shelf: Shelf, watcher: Watcher): Promise<void> {
  const kept = await shelf.chunks(part);
  let done = kept.reduce((sum, { size }) => sum + size, 0);
  if (done === part.size) return watcher.onProgress(done);
  const hash = sha256.create();
  for (const chunk of kept) hash.update(new Uint8Array(await chunk.arrayBuffer()));

  const url = new URL(part.url, base);
  const chunk = new Uint8Array(CHUNK_BYTES);
  for await (let rest of bytesThroughOutages(url, done, part.size, watcher)) {
    hash.update(rest);
    while (rest.length > 0) {
      const taken = rest.subarray(0, CHUNK_BYTES - (done % CHUNK_BYTES));
      chunk.set(taken, done % CHUNK_BYTES);
      [done, rest] = [done + taken.length, rest.subarray(taken.length)];
      if (done % CHUNK_BYTES === 0 && done < part.size)
        await shelf.put(part, done / CHUNK_BYTES - 1, new Blob([chunk]));
    }
    watcher.onProgress(done);
  }
  if (bytesToHex(hash.digest()) !== part.sha256) {
    await shelf.drop(part);
    throw new Error(`What came from ${url.host} is damaged, or is not the model. Try again.`);
  }
  const last = Math.ceil(part.size / CHUNK_BYTES) - 1;
  await shelf.put(part, last, new Blob([chunk.subarray(0, part.size - last * CHUNK_BYTES)]));
}
