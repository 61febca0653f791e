// The site in the place of the program, for the wall's own tests.
import type { BrowserContext, BrowserContextOptions, Page } from "playwright-core";

import { launchBrowser, prepared } from "../web/browser.ts";
import type { LiveWall } from "../web/live_wall.ts";
import { startHost } from "./static_host.ts";

const PROJECTOR = { width: 1920, height: 1080 };

/** Goes to the site, and waits out the reload of a first visit. */
export async function visit(page: Page, address: string): Promise<Page> {
  await page.goto(address, { waitUntil: "commit" });
  await page.locator("#root h1").waitFor({ state: "attached", timeout: 60_000 });
  return page;
}

export async function getModel(page: Page): Promise<void> {
  await page.getByRole("button", { name: /^Download the model/ }).click();
  await page.locator(".model-name").waitFor({ timeout: 120_000 });
}

function agreeToDownloads(): void {
  const ask = confirm;
  window.confirm = (question) => question?.endsWith("Download it now?") || ask(question);
}

export async function startSite(): Promise<LiveWall> {
  const host = await startHost();
  const browser = await launchBrowser();
  // Tabs share one profile, and so one download, unless they are of another kind of device.
  const profiles = new Map<string, BrowserContext>();
  const onlyInTheProgram = (): Promise<never> => Promise.reject(new Error("The site has no program to restart."));

  async function open(
    { viewport = PROJECTOR, colorScheme, ...device }: BrowserContextOptions = {},
    address = host.link,
  ): Promise<Page> {
    const known = profiles.get(JSON.stringify(device));
    const profile = known ?? (await browser.newContext(device));
    profiles.set(JSON.stringify(device), profile);
    for (const earlier of profile.pages()) await earlier.close();
    const page = await prepared(await profile.newPage());
    await page.addInitScript(agreeToDownloads);
    await page.setViewportSize(viewport ?? PROJECTOR);
    if (colorScheme) await page.emulateMedia({ colorScheme });
    await visit(page, address);
    if (known) await page.locator(".model-name").waitFor();
    else await getModel(page);
    return page;
  }

  return {
    link: host.link,
    room: "",
    home: "",
    open,
    restart: onlyInTheProgram,
    crash: onlyInTheProgram,
    async close() {
      await browser.close();
      await host.close();
    },
  };
}
