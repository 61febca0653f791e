// A shared wall hands the site and its model to a viewer, on a page that is not secure, as in a classroom.
import { afterAll, beforeAll, expect, test } from "vitest";

import { CLASSROOM_HOST, launchBrowser, prepared } from "../web/browser.ts";
import { freePort, type LiveWall, SMOL, startProgram } from "../web/live_wall.ts";
import { WallPage } from "../web/wall_page.ts";

let live: LiveWall;
let browser;
let port: number;

beforeAll(async () => {
  port = await freePort();
  live = await startProgram([
    "--model",
    SMOL,
    "--share",
    "--port",
    String(port),
    "--public-url",
    `http://${CLASSROOM_HOST}:${port}`,
  ]);
  browser = await launchBrowser();
});
afterAll(async () => void (await Promise.all([browser.close(), live.close()])));

test("Try it yourself opens a viewer's own wall with the question and its dials", async () => {
  const wall = new WallPage(await live.open());
  const device = await browser.newContext({ viewport: { width: 1280, height: 720 } });
  const viewer = await device.newPage();
  await viewer.goto(live.room);
  await viewer.getByText("Live", { exact: true }).waitFor();
  expect(await viewer.locator(".try-it").count()).toBe(0);
  await wall.button("Offer “Try it yourself”").click();
  await viewer.getByRole("link", { name: "Load the model before the class" }).waitFor({ timeout: 60_000 });

  await wall.goTo("chat", "setup");
  await wall.setUp({ seed: 5, dials: { temperature: 0.9, max_tokens: 12 } });
  const said = await wall.ask("Why & how is the sky blue?");
  const own = new WallPage(await prepared(await device.newPage()));
  await own.page.goto(await viewer.getByRole("link", { name: "Try it yourself" }).evaluate((link) => link.href));
  const accept = own.page.getByRole("button", { name: /^Download the model \(17\d MB\) and ask$/ });
  await accept.waitFor();
  expect(await own.page.evaluate(() => isSecureContext)).toBe(false);
  expect(await own.answerTo(() => accept.click())).toBe(said);
  expect((await wall.call("export")).answers).toHaveLength(1);

  await wall.goTo("room");
  await wall.page.getByText("1 have it, and 0 are in the queue").waitFor();
  await wall.button("End the offer").click();
  await viewer.locator(".try-it").waitFor({ state: "detached" });
  await own.page.reload();
  await own.page.locator(".exchange").waitFor();
  expect(await own.ask("What is the capital of France?")).toBeTruthy();
  expect(own.errors).toEqual([]);
});
