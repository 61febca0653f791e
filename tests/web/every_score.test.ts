// The whole funnel on a real llama-server, whose scores come on request.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";

import { wallForEachTest } from "./each_test.ts";
import type { LiveWall } from "./live_wall.ts";
import { SCREENS, WallPage } from "./wall_page.ts";

const TOOLS = resolve(".deps/test/bin");
const folder = mkdtempSync(join(tmpdir(), "seeit-gguf-"));
beforeAll(() => void execFileSync(`${TOOLS}/python`, ["-m", "fixtures.engines", folder], { cwd: "tests" }));
afterAll(() => rmSync(folder, { recursive: true }));

let wall: WallPage;
let live: LiveWall;
wallForEachTest(["--model", join(folder, "smol.gguf")], (opened, server) => ([wall, live] = [opened, server]), {
  SEEIT_LLAMA_SERVER: `${TOOLS}/llama-server`,
  LLAMA_ARG_THREADS: "1",
  MKL_NUM_THREADS: "1",
});

async function openFirstToken(dials: object): Promise<void> {
  await wall.setUp({ dials: { max_tokens: 4, temperature: 1, ...dials } });
  await wall.ask("Tell me a story.");
  await wall.chips.first().click();
}

test("the reported guesses show first, then every stage, and a reload keeps the token", async () => {
  const { promise: held, resolve: release } = Promise.withResolvers<undefined>();
  await wall.page.route("**/inspect", async (route) => {
    if (route.request().postDataJSON().whole) await held;
    await route.continue();
  });
  await openFirstToken({ repeat_penalty: 1.2, top_k: 7 });
  await expect.poll(() => wall.text(".funnel")).toMatch(/^Asking llama-server for every score.*reported 20 guesses/);
  release(undefined);
  await expect.poll(() => wall.texts(".stage-row b")).toEqual(["49,152", "49,152", "7", "7"]);
  expect(await wall.text(".verdict")).toContain("llama-server does not show its dice");

  await wall.page.reload();
  await wall.setDial("Top-k", 2);
  await expect.poll(() => wall.texts(".stage-row b")).toEqual(["49,152", "49,152", "2", "2"]);
  await wall.page.getByLabel("Find any word").fill("banana");
  await expect.poll(async () => (await wall.texts("li.funnel-row"))[0]).toMatch(/banana.*cut by Top-k/);
});

test("both of XTC's outcomes can be seen, on every screen", async () => {
  await openFirstToken({ xtc_probability: 0.5, xtc_threshold: 0.01 });
  await expect.poll(async () => (await wall.texts("li.funnel-row"))[0]).toContain("cut by XTC");
  await wall.press("If it does not");
  expect(await wall.texts(".funnel-row.cut")).toEqual([]);
  for (const screen of SCREENS) {
    await wall.page.setViewportSize(screen.viewport);
    await wall.expectToFit(screen);
  }
});

test("Mirostat keeps the partial funnel, and says why", async () => {
  await openFirstToken({ mirostat: 2 });
  await expect.poll(() => wall.text(".funnel")).toMatch(/Mirostat's running limit.*reported 20 guesses/);
});

test("a second tab has the whole funnel too, and so does a saved answer after a restart", async () => {
  const stages = ["49,152", "49,152", "7", "7"];
  await openFirstToken({ repeat_penalty: 1.2, top_k: 7 });
  const other = new WallPage(await live.open());
  onTestFinished(() => other.page.close());
  await other.chips.first().click();
  for (const tab of [wall, other]) await expect.poll(() => tab.texts(".stage-row b")).toEqual(stages);

  await live.restart();
  await wall.page.goto(live.link);
  await wall.button("Saved").click();
  await wall.page.locator(".listing").first().getByRole("button", { name: "Open" }).click();
  await wall.chips.first().click();
  await expect.poll(() => wall.texts(".stage-row b")).toEqual(stages);
});

test("why takes one token, and says first how many requests that is", async () => {
  await openFirstToken({});
  await wall.openTab("Which words");
  await expect.poll(() => wall.text(".panel .waiting p")).toMatch(/^This sends llama-server about \d requests/);
  await wall.button("Measure").click();
  await wall.page.locator(".finding:not(:empty)").waitFor();
  await wall.page.locator(".why-book").getByText("Tell me a story.").click();
  await wall.page.locator(".both-guesses").waitFor();
  const [whole, without] = await wall.texts(".both-guesses .found .figure");
  expect(without).not.toBe(whole);
  await wall.openTab("Diff");
  expect(await wall.text(".panel .waiting")).toContain("which llama-server does not give");
});

test("the list moves a GGUF file to the built-in engine, where one sees inside, and back", async () => {
  const name = join(folder, "smol.gguf");
  const row = wall.page.locator('tr[aria-current="true"]');
  const moveTo = async (engine: string, place: string): Promise<void> => {
    await wall.page.locator(".model-name").click();
    await wall.page.getByLabel(`The engine for ${name}`).selectOption(engine);
    await wall.button(`Reload ${name}`).dblclick();
    await row.filter({ hasText: place }).waitFor();
  };
  await moveTo("builtin", "On this machine");
  await expect.poll(() => row.innerText()).toMatch(/~\d/);
  for (const screen of SCREENS) {
    await wall.page.setViewportSize(screen.viewport);
    await wall.expectToFit({ ...screen, hasTouch: true });
  }
  await wall.page.reload();
  expect(await wall.page.getByLabel(`The engine for ${name}`).inputValue()).toBe("builtin");
  await wall.button("Wall").click();
  expect(await wall.ask("What is the capital of France?")).toContain("Paris");
  await moveTo("llama-server", "Served");
});
