// Strangers' programs, which are a model's template and a lorebook's patterns, run in QuickJS with limits.
import variant from "@jitl/quickjs-wasmfile-release-sync";
import { newQuickJSWASMModuleFromVariant, newVariant, type QuickJSContext } from "quickjs-emscripten-core";

import { fetchAsset } from "./assets";
import { textOf } from "./bytes";
import type { Services } from "./core";

const SCRIPTS = ["jinja.js", "patterns.js", "csv.js"];
// These are the limits of src/text/script_sandbox.cpp, with less memory.
const MEMORY_BYTES = 64 << 20;
const STACK_BYTES = 256 << 10;

class Sandbox {
  private readonly context: QuickJSContext;
  private deadline = Infinity;

  constructor(context: QuickJSContext, script: string) {
    this.context = context;
    context.runtime.setMemoryLimit(MEMORY_BYTES);
    context.runtime.setMaxStackSize(STACK_BYTES);
    context.runtime.setInterruptHandler(() => performance.now() > this.deadline);
    context.unwrapResult(context.evalCode(script)).dispose();
  }

  /** Texts cross as JSON, since the bridge would cut them at a NUL. */
  call(name: string, argument: string, milliseconds: number): string {
    this.deadline = performance.now() + milliseconds;
    const result = this.context.evalCode(`JSON.stringify(${name}(${JSON.stringify(argument)}) ?? "")`);
    if (!result.error) return JSON.parse(result.value.consume((text) => this.context.getString(text))) as string;
    const why = result.error.consume((error) => this.context.getString(error));
    const late = performance.now() > this.deadline;
    throw new Error(late ? `it ran for more than ${milliseconds / 1000} seconds` : why || "out of memory");
  }

  close(): void {
    this.context.dispose();
  }
}

/** These come with the first model, since nothing else needs them. */
export async function sandboxServices(): Promise<Services> {
  const [wasm, ...scripts] = await Promise.all([
    fetchAsset("quickjs.wasm"),
    ...SCRIPTS.map((name) => fetchAsset(`embedded/${name}`)),
  ]);
  const quickJs = await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmBinary: wasm.buffer }));
  const sandboxes = new Map<string, Sandbox>();
  let opened = 0;
  return {
    open_sandbox(name) {
      const script = textOf(scripts[SCRIPTS.indexOf(textOf(name))]);
      sandboxes.set(String(++opened), new Sandbox(quickJs.newContext(), script));
      return [String(opened)];
    },
    call_in_sandbox: (id, name, argument, milliseconds) => [
      sandboxes.get(textOf(id))?.call(textOf(name), textOf(argument), Number(textOf(milliseconds))) ?? "",
    ],
    close_sandbox(id) {
      const sandbox = sandboxes.get(textOf(id));
      sandboxes.delete(textOf(id));
      try {
        sandbox?.close();
      } catch {
        // One that was stopped midway may refuse to close, and a destructor is calling.
      }
      return [];
    },
  };
}
