// Formats need a large library, so it is a module of its own. src/browser/grammars/main.cpp is the other end.
import { fetchAssetNow } from "./assets";
import { type Bytes, join, split, textOf } from "./bytes";
import type { Services } from "./core";

interface Grammars {
  memory: WebAssembly.Memory;
  _initialize: () => void;
  malloc: (size: number) => number;
  free: (place: number) => void;
  seeit_grammars: (place: number, size: number) => number;
}

let grammars: Grammars | undefined;

/** The core cannot wait for a promise. The module has no files, clock or environment, so its imports do nothing. */
function start(): Grammars {
  const module = new WebAssembly.Module(fetchAssetNow("grammars.wasm") as Bytes);
  const imports: WebAssembly.Imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module))
    (imports[from] ??= {})[name] = () => Number(name === "environ_sizes_get");
  const started = new WebAssembly.Instance(module, imports).exports as unknown as Grammars;
  started._initialize();
  return started;
}

export const grammarServices: Services = {
  grammars(...values) {
    const { memory, malloc, free, seeit_grammars } = (grammars ??= start());
    const call = join(values);
    const place = malloc(call.length);
    if (!place) throw new Error("There is too little memory for a format.");
    new Uint8Array(memory.buffer).set(call, place);
    const reply = seeit_grammars(place, call.length);
    free(place);
    const size = new DataView(memory.buffer).getUint32(reply, true);
    const [failure, result = ""] = split(new Uint8Array(memory.buffer, reply + 4, size).slice());
    if (failure?.length) throw new Error(textOf(failure));
    return [result];
  },
};
