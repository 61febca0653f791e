// A learner's visits to the site: the first, the careless, and those on which something goes wrong.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import type { Browser, BrowserContext } from "playwright-core";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "vitest";

import { launchBrowser, prepared } from "../web/browser.ts";
import { SCREENS, WallPage } from "../web/wall_page.ts";
import { getModel, visit } from "./live_site.ts";
import { startHost, type StaticHost } from "./static_host.ts";

const scratch = mkdtempSync(join(tmpdir(), "seeit-"));
const withDevtools = test.skipIf(process.env.FIREFOX);
let browser: Browser;
let host: StaticHost;
let profile: BrowserContext;

beforeAll(async () => void (browser = await launchBrowser()));
afterAll(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});
beforeEach(async () => void ([host, profile] = await Promise.all([startHost(), browser.newContext()])));
afterEach(async () => void (await Promise.all([profile.close(), host.close()])));

const open = async (hash = ""): Promise<WallPage> =>
  new WallPage(await visit(await prepared(await profile.newPage()), host.link + hash));
const ofTheModel = () => host.requests.filter(({ url }) => url.includes("/resolve/"));
const inWorker = (script: string): void => {
  host.meddle = ({ url = "" }, response) => {
    if (!/assets\/main-.*js$/.test(url)) return false;
    response
      .setHeader("Content-Type", "text/javascript")
      .end(script + readFileSync(`build/site/assets/${url.split("/").at(-1)}`));
    return true;
  };
};

test("a stored answer and labs 1, 2 and 6 open with no model, and fit every screen", async () => {
  const wall = await open();
  await wall.page.getByText("A replay of stored answers").waitFor();
  expect((await wall.guessesAt(2)).length).toBeGreaterThan(4);
  await wall.page.getByRole("button", { name: "Download the model (271 MB)" }).waitFor();
  for (const screen of SCREENS) {
    await wall.page.setViewportSize(screen.viewport);
    await wall.expectToFit(screen);
  }
  for (const [lab, drawn] of [
    ["tokens", ".boxes"],
    ["vocabulary", ".lab-head"],
    ["train", ".knobs"],
  ]) {
    await wall.goTo("labs", lab);
    await wall.page.locator(drawn).first().waitFor();
  }
  expect([ofTheModel(), wall.errors]).toEqual([[], []]);
});

test("the wall's script comes with the model, and a visit that cannot fetch it says so and recovers", async () => {
  const isWall = ({ url = "" }) => url.includes("assets/Wall-");
  const wall = await open("#lab=tokens");
  await wall.page.locator(".boxes").first().waitFor();
  expect(host.requests.filter(isWall)).toEqual([]);
  host.meddle = (request, response) => isWall(request) && Boolean(response.writeHead(503).end());
  await wall.page.getByRole("button", { name: /^Download the model/ }).click();
  await wall.page.getByText("A part of the site could not be fetched").waitFor();
  host.meddle = () => false;
  await wall.button("Start again").click();
  await getModel(wall.page);
});

test("a broken download goes on after a reload, and then the site works with its host gone", async () => {
  host.meddle = ({ headers }, response) => {
    if (!headers.range?.startsWith(`bytes=${48 << 20}-`)) return false;
    response.writeHead(206, { "Content-Length": 16 << 20 }).flushHeaders();
    setTimeout(() => response.destroy(), 500);
    return true;
  };
  const wall = await open();
  await wall.page.getByRole("button", { name: /^Download the model/ }).dblclick();
  await wall.page.getByText("The download broke off").waitFor({ timeout: 60_000 });
  host.meddle = () => false;
  await wall.page.reload();
  await wall.page.getByRole("button", { name: /^Download the model \(219 MB/ }).waitFor();
  await getModel(wall.page);
  expect(ofTheModel().filter(({ range }) => range?.startsWith("bytes=0-"))).toHaveLength(1);

  const question = "What is the capital of France?";
  expect(await wall.ask(question)).toContain("Paris");
  expect(JSON.stringify(host.requests)).not.toContain("France");
  await expect.poll(() => wall.page.evaluate(async () => Boolean(await caches.match("models.json")))).toBe(true);
  await host.close();
  await wall.page.reload();
  await wall.page.locator(".exchange").getByText(question).waitFor();
  expect(await wall.ask("What is the capital of Italy?")).toContain("Rome");
  await wall.goTo("labs", "tokens");
  await expect.poll(() => wall.page.locator("[data-vocabulary]").count()).toBe(3);
});

const dropEverything = (_request, response) => Boolean(response.destroy());

test("a download waits out three seconds offline, and after a longer outage its button is still there", async () => {
  const wall = await open();
  const dropFrom = (megabytes: number, milliseconds: number) => {
    host.meddle = (request, response) => {
      if (!request.headers.range?.startsWith(`bytes=${megabytes << 20}-`)) return false;
      host.meddle = dropEverything;
      if (milliseconds < Infinity) setTimeout(() => dropFrom(64, Infinity), milliseconds);
      return dropEverything(request, response);
    };
  };
  dropFrom(32, 3000);
  await wall.page.getByRole("button", { name: /^Download the model/ }).click();
  await wall.page.getByText("Check the network, and try again").waitFor({ timeout: 60_000 });
  await wall.page.getByRole("button", { name: /^Download the model \(20\d MB/ }).waitFor();
  host.meddle = () => false;
  await getModel(wall.page);
});

test("the kept site opens on a network that connects and never answers", async () => {
  const wall = await open();
  await getModel(wall.page);
  await expect.poll(() => wall.page.evaluate(async () => Boolean(await caches.match("models.json")))).toBe(true);
  host.meddle = () => true;
  await wall.page.reload();
  await wall.page.locator(".model-name").waitFor();
  expect(await wall.ask("What is the capital of France?")).toContain("Paris");
});

test.for([
  [2 ** 29, 2],
  [0, 1],
])("a device that shares at most %i bytes runs on %i threads", async ([most, threads]) => {
  inWorker(`WebAssembly.Memory = class extends WebAssembly.Memory {
    constructor(limits) {
      if (limits.shared && limits.maximum * 65536 > ${most}) throw new RangeError("Out of memory");
      super(limits);
    }
  };`);
  const wall = await open("?threads=2");
  await getModel(wall.page);
  expect((await wall.call("model")).model.threads).toBe(threads);
  expect(await wall.ask("What is the capital of France?")).toContain("Paris");
});

test("what Safari 17.0 lacks is not needed, and an older browser is told so", async () => {
  const lacks = "delete AbortSignal.any; delete Map.groupBy; delete Object.groupBy; delete Promise.withResolvers;";
  inWorker(lacks);
  await profile.addInitScript(lacks);
  const wall = await open();
  await getModel(wall.page);
  expect(await wall.ask("What is the capital of France?")).toContain("Paris");
  await wall.goTo("chat", "book");
  expect(wall.errors).toEqual([]);
  await profile.addInitScript("delete HTMLElement.prototype.popover");
  await wall.page.reload();
  await wall.page.getByText(/too old .* Safari 17 or later/).waitFor();
});

test("an answer is stored whole by the time that it shows as finished", async () => {
  const wall = await open();
  await getModel(wall.page);
  await wall.page.evaluate(() => {
    const reloadAtTheEnd = () => document.querySelector("[data-stop]") && location.reload();
    new MutationObserver(reloadAtTheEnd).observe(document.body, { childList: true, subtree: true, attributes: true });
  });
  const reloaded = wall.page.waitForEvent("load");
  // The reload may overtake the reply.
  wall.call("answers", { question: "Write a long story.", dials: { temperature: 0, max_tokens: 8 } }).catch(() => {});
  await reloaded;
  await wall.page.locator("[data-stop]").waitFor();
  expect((await wall.call("answers/1")).tokens).toHaveLength(8);
});

test("a second tab waits its turn, and takes over with nothing lost; a link asks only when told to", async () => {
  const first = await open(
    `#ask=${encodeURIComponent("Name a <b>colour</b>.")}&dials={"temperature":1.5,"max_tokens":9}&seed=4`,
  );
  await first.page.getByText("Temperature 1.5 · Length limit 9 · seed 4").waitFor();
  const accept = first.page.getByRole("button", { name: "Download the model (271 MB) and ask" });
  await accept.waitFor();
  expect(ofTheModel()).toEqual([]);
  const text = await first.answerTo(() => accept.click());
  expect(await first.shownAnswer()).toMatchObject({
    question: "Name a <b>colour</b>.",
    seed: 4,
    dials: { temperature: 1.5 },
  });
  // The link's seed was for that one answer.
  expect((await first.call("setup")).seed).toBeNull();
  await first.press("More");
  const { link, holds } = await first.offeredLink(first.button("Copy a link"));
  expect(holds).toEqual(
    expect.arrayContaining(["The question “Name a <b>colour</b>.”", "seed 4", expect.stringMatching(/^The model /)]),
  );
  await first.call("answers", { question: "Count slowly.", parent: 1, delay_ms: 500 });
  await first.page.locator('[data-answer="2"] .chip').first().waitFor();

  const second = await open(new URL(link).hash);
  await second.button("Use it here").click();
  await first.page.getByText("It is open in another tab").waitFor();
  await second.page.locator(".exchange").getByText("Count slowly.").waitFor();
  expect((await second.call("answers/2")).length).toBeGreaterThan(0);
  expect(await second.answerTo(() => second.button("Ask it in a new conversation").click())).toBe(text);
  expect((await second.call("conversations/search", { search: "" })).conversations).toHaveLength(2);

  await second.goTo("labs", "lessons");
  const { link: lesson } = await second.offeredLink(second.page.getByRole("button", { name: "Copy a link" }).first());
  await second.page.goto(lesson.slice(0, -40));
  await second.page.getByText("This link is cut off or damaged").waitFor();
  await second.page.goto(lesson);
  await second.button("Start it").click();
  await second.page.getByRole("region", { name: "The lesson" }).waitFor();
  await second.settled();
  await second.page.reload();
  await second.page.getByRole("region", { name: "The lesson" }).waitFor();
  expect([...first.errors, ...second.errors]).toEqual([]);
});

test("a GGUF file from the disk runs, a template that never ends is stopped, and another file is refused", async () => {
  const script = `from fixtures import gguf_files, models
folder = models.download(models.SMOL)
gguf_files.write_gguf(folder, "${scratch}/good.gguf")
endless = "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}"
gguf_files.write_gguf(folder, "${scratch}/endless.gguf", change=lambda writer: writer.add_chat_template(endless))`;
  execFileSync(".deps/test/bin/python", ["-c", script], { env: { ...process.env, PYTHONPATH: "tests" } });
  const wall = await open("#view=models");
  const choose = (path: string) => wall.page.getByLabel("Open a GGUF file").setInputFiles(path);
  await choose("README.md");
  await wall.page
    .getByRole("alert")
    .getByText(/README.md.*GGUF/)
    .waitFor();
  expect((await wall.call("models")).models.map(({ name }) => name)).not.toContain("README.md");
  await choose(`${scratch}/endless.gguf`);
  await wall.page.getByText(/chat template failed \((it ran for more than 5 seconds|.*out of memory)/).waitFor();
  await choose(`${scratch}/good.gguf`);
  await wall.page.locator(".model-name").waitFor();
  await wall.goTo("chat");
  expect(await wall.ask("What is the capital of France?")).toContain("Paris");
  expect(ofTheModel()).toEqual([]);
});

test("an isolated page with no shared memory runs on one thread", async () => {
  await profile.addInitScript(() => delete globalThis.SharedArrayBuffer);
  const wall = await open("?threads=2");
  await getModel(wall.page);
  expect([await wall.page.evaluate("crossOriginIsolated"), (await wall.call("model")).model.threads]).toEqual([
    true,
    1,
  ]);
});

test("a browser without SIMD is told so", async () => {
  await profile.addInitScript(() => void (WebAssembly.validate = () => false));
  await (await open()).page.getByText("lacks WebAssembly with SIMD").waitFor();
});

test("a device with too little memory hears it before any download", async () => {
  inWorker(`Object.defineProperty(navigator, "deviceMemory", { value: 0.25 });`);
  const wall = await open();
  await wall.page.getByRole("button", { name: /^Download the model/ }).click();
  await wall.page.getByText("There is too little memory").waitFor();
  expect(ofTheModel()).toEqual([]);
});

test("with storage refused it says so, still answers, and offers the conversation as a file", async () => {
  inWorker(`indexedDB.open = () => { throw new DOMException("", "SecurityError"); };`);
  const wall = await open();
  await wall.page.getByText("This browser refuses to store anything").waitFor();
  await getModel(wall.page);
  expect(await wall.ask("What is the capital of France?")).toContain("Paris");
  await wall.button("Download it").waitFor();
});

withDevtools("with storage full the model runs unkept, and saving goes on once there is room", async () => {
  const wall = new WallPage(await profile.newPage());
  const devtools = await profile.newCDPSession(wall.page);
  await devtools.send("Storage.overrideQuotaForOrigin", { origin: new URL(host.link).origin, quotaSize: 30e6 });
  await visit(wall.page, host.link);
  await getModel(wall.page);
  await wall.page.getByText("no room to keep the model").waitFor();
  expect((await wall.call("models")).models[0].where).toBe("tab");
  await wall.ask("What is the capital of France?");
  expect(await wall.page.getByText("Not saved.").count()).toBe(0);
  const [worker] = wall.page.workers().filter((one) => one.url().includes("/main-"));
  await worker.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    self.makeRoom = () => (IDBObjectStore.prototype.put = put);
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await wall.ask("What is the capital of Italy?");
  await wall.page.getByText("storage for this site is full").waitFor();
  await worker.evaluate(() => void self.makeRoom());
  await wall.page.getByText("Not saved.").waitFor({ state: "detached" });
  await wall.page.reload();
  await wall.button("Saved").click();
  await wall.page.getByText("2 answers").waitFor();
});
