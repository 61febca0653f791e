// What a released site left in a browser or on a host must open in every later one. `make test` runs this file.
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";

import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";

import { launchBrowser, prepared } from "../web/browser.ts";
import { WallPage } from "../web/wall_page.ts";
import { getModel, visit } from "./live_site.ts";
import { startHost, type StaticHost } from "./static_host.ts";

const RELEASED = "tests/store/released";
let browser: Browser;

beforeAll(async () => void (browser = await launchBrowser()));
afterAll(() => browser.close());

async function start(packed?: string): Promise<[StaticHost, Page]> {
  const [host, page] = await Promise.all([startHost(packed), browser.newPage()]);
  onTestFinished(async () => void (await Promise.all([page.close(), host.close()])));
  return [host, await prepared(page)];
}

/** Runs in the page. The sample lists each store's keys and values, with bytes and Blobs in base64. */
async function restore(sample: string): Promise<void> {
  const decoded = (base64: string) => Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
  const { name, version, stores } = JSON.parse(sample, (_, value) =>
    value?.$blob ? new Blob([decoded(value.$blob)]) : value?.$bytes ? decoded(value.$bytes) : value,
  );
  const opening = indexedDB.open(name, version);
  opening.onupgradeneeded = () => {
    for (const [storeName, entries] of Object.entries(stores)) {
      const store = opening.result.createObjectStore(storeName);
      for (const [key, value] of entries) store.put(value, key);
    }
  };
  await new Promise((resolve, reject) => Object.assign(opening, { onsuccess: resolve, onerror: reject }));
  opening.result.close();
}

test("the site answers a question with the real model", async () => {
  const [host, page] = await start();
  const wall = new WallPage(await visit(page, host.link));
  await getModel(page);
  expect(await wall.ask("What is the capital of France?")).toContain("Paris");
  expect(wall.errors).toEqual([]);
});

test("store 1 opens with its conversation, its lesson and its model, and downloads nothing", async () => {
  const [host, page] = await start();
  // A page of the site's origin that starts nothing.
  host.meddle = ({ url }, response) => url === "/" && Boolean(response.setHeader("Content-Type", "text/html").end());
  await page.goto(new URL(host.link).origin);
  await page.evaluate(restore, gunzipSync(readFileSync(`${RELEASED}/site_store_1.json.gz`)).toString());
  const wall = new WallPage(await visit(page, host.link));
  await page.locator(".exchange").getByText("Who keeps the lighthouse?").waitFor();
  await page.locator(".model-name").waitFor();
  const stored = await wall.call("answers/1");
  expect(stored).toMatchObject({ system: "Keep it short.", seed: 7, dials: { top_k: 3 }, length: 6 });
  expect((await wall.call("lessons")).lessons).toContainEqual(expect.objectContaining({ title: "Mine too" }));
  const { id } = await wall.call("answers", { question: "And now?", parent: 1, dials: { max_tokens: 2 } });
  await expect.poll(async () => (await wall.call(`answers/${id}`)).length).toBe(2);
  expect([host.requests.filter(({ url }) => /\/(model|resolve)\//.test(url)), wall.errors]).toEqual([[], []]);
});

test("packed model 1 downloads and gives the odds that transformers gave for its source", async () => {
  const [host, page] = await start(`${RELEASED}/packed_model_1`);
  const wall = new WallPage(await visit(page, host.link));
  await getModel(page);
  const { prompt, id, p } = JSON.parse(readFileSync(`${RELEASED}/packed_model_1/likeliest_token.json`, "utf8"));
  const asked = await wall.call("answers", { question: prompt, raw: true, dials: { temperature: 0, max_tokens: 1 } });
  const tokens = async () => (await wall.call(`answers/${asked.id}`)).tokens;
  await expect.poll(tokens).toMatchObject([{ id }]);
  // Rounding to 8 bits moves the odds a little.
  expect(Math.abs((await tokens())[0].p - p)).toBeLessThan(0.02);
});
