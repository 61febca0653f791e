// Starts the real program and a real browser, for the browser tests and the page's benchmark.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

import type { BrowserContextOptions, Page } from "playwright-core";

import { startSite } from "../site/live_site.ts";
import { launchBrowser, prepared } from "./browser.ts";

export const SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct";
export const GPT2 = "openai-community/gpt2";

export interface LiveWall {
  readonly link: string;
  room: string;
  /** The data folder. */
  home: string;
  /** A new tab on the wall. */
  open: (options?: BrowserContextOptions, address?: string) => Promise<Page>;
  /** Quits the program and starts it again on the same data. The wall's link is then a new one. */
  restart: (meanwhile?: () => Promise<unknown>) => Promise<void>;
  /** As `restart`, but the program is killed and has no time to save. */
  crash: () => Promise<void>;
  close: () => Promise<void>;
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

/** Flags that share the wall with phones on loopback alone. */
export async function sharingFlags(): Promise<string[]> {
  const port = await freePort();
  return ["--share", "--port", String(port), "--public-url", `http://127.0.0.1:${port}`];
}

async function serve(flags: string[], environment: Record<string, string>) {
  const server = spawn(
    "build/seeit",
    ["serve", ...(flags.includes("--port") ? [] : ["--port", "0"]), "--no-open", "--json", ...flags],
    { env: { ...process.env, ...environment }, stdio: ["ignore", "pipe", "inherit"] },
  );
  const exited = once(server, "exit");
  const failed = exited.then(() => Promise.reject(new Error("seeit serve ended before it printed its link")));
  const [line] = (await Promise.race([once(createInterface(server.stdout), "line"), failed])) as [string];
  const stop = async (signal: NodeJS.Signals = "SIGTERM"): Promise<void> => {
    server.kill(signal);
    await exited;
  };
  return { ...(JSON.parse(line) as { link: string; room: string }), stop };
}

/** With SITE set to its folder, the same tests run on the site. */
export const ON_SITE = Boolean(process.env.SITE);

export const startWall: typeof startProgram = (flags, environment) =>
  ON_SITE ? startSite() : startProgram(flags, environment);

export async function startProgram(flags: string[], environment: Record<string, string> = {}): Promise<LiveWall> {
  const home = mkdtempSync(join(tmpdir(), "seeit-"));
  const launch = () => serve(flags, { SEEIT_HOME: home, ...environment });
  let server = await launch();
  const browser = await launchBrowser();

  return {
    get link() {
      return server.link;
    },
    room: server.room,
    home,
    async open(options, address = server.link) {
      const page = await prepared(await browser.newPage({ viewport: { width: 1920, height: 1080 }, ...options }));
      await page.goto(address);
      return page;
    },
    async restart(meanwhile) {
      await server.stop();
      try {
        await meanwhile?.();
      } finally {
        server = await launch();
      }
    },
    async crash() {
      await server.stop("SIGKILL");
      server = await launch();
    },
    async close() {
      await browser.close();
      await server.stop();
      rmSync(home, { recursive: true });
    },
  };
}
