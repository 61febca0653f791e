// Starts the real program and a real browser, for the browser tests and the page's benchmark.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";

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

/** With FIREFOX set to the path of a stock Firefox, it drives that through WebDriver BiDi. */
async function launchBrowser(): Promise<Browser> {
  if (process.env.FIREFOX) {
    // From 1.65 on, Playwright sends a command that Firefox ESR 153 does not know, so this is an older one.
    const { firefox } = await import("playwright-for-firefox");
    return (await firefox.launch({
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX,
      // Scrollbars take no room, as on a phone and in headless Chromium.
      firefoxUserPrefs: { "ui.useOverlayScrollbars": 1 },
    })) as Browser;
  }
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? chromium.executablePath(),
    args: ["--disable-gpu", "--disable-quic"],
  });
}

/** Over BiDi, Playwright fills a box by setting its value, which React does not take for an edit. */
function insertTextAsPasted(): void {
  const insert = (text: string): boolean => document.execCommand("insertText", false, text);
  Object.defineProperty(window, "__pw_bidiInsertText", { get: () => insert, set: () => undefined });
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

export async function startWall(flags: string[], environment: Record<string, string> = {}): Promise<LiveWall> {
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
      const page = await browser.newPage({ viewport: { width: 1920, height: 1080 }, ...options });
      if (process.env.FIREFOX) await page.addInitScript(insertTextAsPasted);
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
