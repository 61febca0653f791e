// The peer: llama.cpp in the browser, on a Q8_0 file of the same model, with no odds.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createReadStream, existsSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

import type { Browser } from "playwright-core";

export interface Speeds {
  prefill: number;
  decode: number;
}

export interface Contender {
  measure: (prompt: string, tokens: number) => Promise<Speeds>;
  close: () => Promise<void>;
}

const PEERS = ".deps/peers";
const GGUF = "build/smol-q8_0.gguf";
const FILES: Record<string, [path: string, type: string]> = {
  "/wllama.js": [`${PEERS}/node_modules/@wllama/wllama/esm/index.js`, "text/javascript"],
  "/wllama.wasm": [`${PEERS}/node_modules/@wllama/wllama/esm/wasm/wllama.wasm`, "application/wasm"],
  "/model.gguf": [GGUF, "application/octet-stream"],
};
const WRITE_GGUF = `from fixtures import gguf_files, models
gguf_files.write_gguf(models.download("HuggingFaceTB/SmolLM2-135M-Instruct"), "${GGUF}")`;

export async function startWllama(browser: Browser, threads: number): Promise<Contender> {
  if (!existsSync(`${PEERS}/node_modules/@wllama`))
    execFileSync("npm", ["install", "--silent", "--prefix", PEERS, "@wllama/wllama"]);
  if (!existsSync(GGUF))
    execFileSync(".deps/test/bin/python", ["-c", WRITE_GGUF], { env: { ...process.env, PYTHONPATH: "tests" } });
  const server = createServer((request, response) => {
    const [path, type = "text/html"] = FILES[request.url ?? ""] ?? [];
    response.writeHead(200, {
      "Content-Type": type,
      "Cross-Origin-Opener-Policy": "same-origin",
      "Cross-Origin-Embedder-Policy": "require-corp",
    });
    if (path) createReadStream(path).pipe(response);
    else response.end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  await page.evaluate(`(async () => {
    const { Wllama } = await import("/wllama.js");
    window.peer = new Wllama({ default: location.origin + "/wllama.wasm" }, { suppressNativeLog: true, skipVersionCheck: true });
    peer.setCompat(null);
    await peer.loadModel([await (await fetch("/model.gguf")).blob()], { n_threads: ${threads}, n_ctx: 2048, n_gpu_layers: 0 });
    if (peer.getNumThreads() !== ${threads}) throw new Error("wllama runs " + peer.getNumThreads() + " threads.");
  })()`);
  return {
    async measure(prompt, tokens) {
      const request = { prompt, max_tokens: tokens, temperature: 0, ignore_eos: true, cache_prompt: false };
      const { timings } = await page.evaluate<{ timings: Record<string, number> }>(
        `peer.createCompletion(${JSON.stringify(request)})`,
      );
      return { prefill: timings.prompt_per_second ?? NaN, decode: timings.predicted_per_second ?? NaN };
    },
    async close() {
      await page.close();
      server.close();
    },
  };
}
