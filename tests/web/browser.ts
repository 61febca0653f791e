import { type Browser, chromium, type Page } from "playwright-core";

/** The browser finds this name at 127.0.0.1, and yet does not count a page from it as secure. */
export const CLASSROOM_HOST = "classroom.test";

/** With FIREFOX set to the path of a stock Firefox, it drives that through WebDriver BiDi. */
export async function launchBrowser(): Promise<Browser> {
  if (process.env.FIREFOX) {
    // From 1.65 on, Playwright sends a command that Firefox ESR 153 does not know, so this is an older one.
    const { firefox } = await import("playwright-for-firefox");
    return (await firefox.launch({
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX,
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
