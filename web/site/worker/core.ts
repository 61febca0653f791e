// Starts the C++ core, and carries calls both ways. src/browser/main.cpp is the other end.
import { messageOf } from "../../api/messageOf";
import { assetUrl, fetchAsset } from "./assets";
import { type Bytes, join, split, textOf, type Value } from "./bytes";
import { type EmscriptenFiles, Files } from "./files";
import { Helper } from "./helper";

export type Services = Record<string, (...values: Bytes[]) => Value[]>;

interface Module extends EmscriptenFiles {
  wasmMemory: WebAssembly.Memory;
  _malloc: (size: number) => number;
  _free: (place: number) => void;
  _seeit_call: (place: number, size: number) => void;
}

/** The core refused, and goes on working. Any other failure of a call has left it broken. */
export class Refusal extends Error {}

export interface Core {
  call: (name: string, ...values: Value[]) => Bytes[];
  files: Files;
}

/** What the core may use. */
export interface Share {
  threads: number;
  bytes: number;
  shared?: WebAssembly.Memory;
}

export const HOME = "/home/seeit";
// Threads cannot start while the core runs. There may be two models and two trainings, each with its own.
const THREAD_POOLS = 4;

const PAGE_BYTES = 1 << 16;
// src/browser/CMakeLists.txt gives the module these two sizes.
const FIRST_BYTES = 32 << 20;
const MOST_BYTES = 2 ** 31;
// The smallest model on offer needs this much, with its chat and the core's own data.
const LEAST_SHARED_BYTES = 2 ** 29;
const OWN_BYTES = 64 << 20;

/**
 * Memory that threads share cannot grow past the size that is first asked for, and the model is not chosen yet.
 * A phone may refuse a large size, so smaller ones are tried. One thread needs no such promise.
 */
export function claimShare(threads: number): Share {
  // A browser that tells how much the device has gets to use half.
  const { deviceMemory = Infinity } = navigator as { deviceMemory?: number };
  const most = Math.min(MOST_BYTES, deviceMemory * 2 ** 29);
  for (let bytes = most; threads > 1 && bytes >= LEAST_SHARED_BYTES; bytes /= 2) {
    try {
      const limits = { initial: FIRST_BYTES / PAGE_BYTES, maximum: Math.floor(bytes / PAGE_BYTES), shared: true };
      return { threads, bytes: bytes - OWN_BYTES, shared: new WebAssembly.Memory(limits) };
    } catch (refusal) {
      if (!(refusal instanceof RangeError)) throw refusal;
    }
  }
  return { threads: 1, bytes: Math.min(most, MOST_BYTES - OWN_BYTES) };
}

/** More `services` may be added later, before the core needs them. */
export async function startCore({ threads, shared }: Share, services: Services): Promise<Core> {
  const name = threads > 1 ? "threads" : "one_thread";
  const [glue, wasmBinary] = await Promise.all([
    import(/* @vite-ignore */ assetUrl(`${name}.js`)) as Promise<{ default: (options: object) => Promise<Module> }>,
    fetchAsset(`${name}.wasm`),
  ]);
  let result = new Uint8Array();
  let outcome: Bytes[] | Refusal = [];
  services.return = (...values) => ((outcome = values), []);
  services.throw = (message) => ((outcome = new Refusal(textOf(message))), []);
  const memory = (): Uint8Array => new Uint8Array(module.wasmMemory.buffer);

  Object.assign(globalThis, { Worker: Helper });
  const module: Module = await glue.default({
    wasmBinary,
    wasmMemory: shared,
    mainScriptUrlOrBlob: assetUrl(`${name}.js`),
    helpers: THREAD_POOLS * (threads - 1),
    preRun: ({ ENV }: { ENV: Record<string, string> }) => void (ENV.SEEIT_HOME = HOME),
    hostCall(place: number, size: number): number {
      const [service, ...values] = split(memory().slice(place, place + size));
      try {
        const serve = services[textOf(service)];
        if (!serve) throw new Error(`The worker has no ${textOf(service)}.`);
        result = join(["", ...serve(...values)]);
      } catch (failure) {
        result = join([messageOf(failure) || "it failed"]);
      }
      return result.length;
    },
    hostResult(into: number): void {
      memory().set(result, into);
      result = new Uint8Array();
    },
  });

  return {
    files: new Files(module),
    call(...values) {
      const joined = join(values);
      const place = module._malloc(joined.length);
      if (!place) throw new Refusal("There is too little memory. Close other tabs, or use a smaller file.");
      memory().set(joined, place);
      module._seeit_call(place, joined.length);
      module._free(place);
      if (outcome instanceof Refusal) throw outcome;
      return outcome;
    },
  };
}
