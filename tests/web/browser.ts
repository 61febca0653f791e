import { mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inflateSync } from "node:zlib";

import { type Browser, chromium, type Page } from "playwright-core";

/** The browser finds this name at 127.0.0.1, and yet does not count a page from it as secure. */
export const CLASSROOM_HOST = "classroom.test";
const FIREFOX_DOWNLOADS = join(tmpdir(), `seeit-downloads-${process.pid}`);

/** With FIREFOX set to the path of a stock Firefox, it drives that through WebDriver BiDi. */
export async function launchBrowser(): Promise<Browser> {
  if (process.env.FIREFOX) {
    mkdirSync(FIREFOX_DOWNLOADS, { recursive: true });
    // From 1.65 on, Playwright sends a command that Firefox ESR 153 does not know, so this is an older one.
    const { firefox } = await import("playwright-for-firefox");
    return (await firefox.launch({
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX,
      downloadsPath: FIREFOX_DOWNLOADS,
      // Scrollbars take no room, as on a phone and in headless Chromium.
      firefoxUserPrefs: {
        "ui.useOverlayScrollbars": 1,
        "network.dns.localDomains": CLASSROOM_HOST,
        "network.proxy.type": 0,
      },
    })) as Browser;
  }
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? chromium.executablePath(),
    args: [
      "--disable-gpu",
      "--disable-quic",
      `--host-resolver-rules=MAP ${CLASSROOM_HOST} 127.0.0.1`,
      "--no-proxy-server",
    ],
  });
}

/** Over BiDi, Playwright fills a box by setting its value, which React does not take for an edit. */
function insertTextAsPasted(): void {
  const insert = (text: string): boolean => document.execCommand("insertText", false, text);
  Object.defineProperty(window, "__pw_bidiInsertText", { get: () => insert, set: () => undefined });
}

export async function prepared(page: Page): Promise<Page> {
  if (process.env.FIREFOX) await page.addInitScript(insertTextAsPasted);
  return page;
}

/** The path of the file that `act` saves. */
export async function downloaded(page: Page, act: () => Promise<void>): Promise<string> {
  if (!process.env.FIREFOX) return (await Promise.all([page.waitForEvent("download"), act()]))[0].path();
  // Over BiDi, Playwright drops the events of a download that is no navigation.
  const files = () => readdirSync(FIREFOX_DOWNLOADS).map((name) => join(FIREFOX_DOWNLOADS, name));
  for (const file of files()) rmSync(file);
  await act();
  for (;;) {
    await page.waitForTimeout(100);
    const [file, partial] = files();
    if (file && !partial && !file.endsWith(".part") && statSync(file).size > 0) return file;
  }
}

/** How many sheets of this size, in centimetres, the page prints on. */
export async function printedPages(page: Page, width: number, height: number): Promise<number> {
  // Playwright sends inches where BiDi reads centimetres.
  const cm = (length: number): string => `${length}${process.env.FIREFOX ? "in" : "cm"}`;
  const paper = { width: cm(width), height: cm(height), margin: { top: cm(1), bottom: cm(1) } };
  const pdf = (await page.pdf(paper)).toString("latin1");
  // Firefox compresses the objects.
  const streams = [...pdf.matchAll(/\/ObjStm.*?stream\r?\n(.*?)endstream/gs)];
  const objects = pdf + streams.map(([, bytes = ""]) => inflateSync(Buffer.from(bytes, "latin1")).toString()).join("");
  return objects.match(/\/Type \/Page\b/g)?.length ?? 0;
}

/** For a button that starts and stops. Over BiDi a double click arrives as two single ones, so there it is one. */
export const DOUBLE = { clickCount: process.env.FIREFOX ? 1 : 2 };
