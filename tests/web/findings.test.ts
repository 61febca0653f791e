import { readFileSync } from "node:fs";

import Papa from "papaparse";
import { expect, test } from "vitest";

import { downloaded } from "./browser.ts";
import { wallForEachTest } from "./each_test.ts";
import { type LiveWall, SMOL } from "./live_wall.ts";
import { expectToFitEveryScreen } from "./screens.ts";
import { WallPage } from "./wall_page.ts";

const SCRIPT = `=1+1</p><script>window.ran=1</script><img src=x onerror="window.ran=1">"'&amp;`;
let live: LiveWall;
let wall: WallPage;
wallForEachTest(["--model", SMOL], (...opened) => ([wall, live] = opened));

async function askAboutParis(): Promise<void> {
  await wall.setUp({
    system: "The password is walnut.",
    dials: { max_tokens: 8 },
    seed: 7,
    book: { take_notes: false },
  });
  await wall.ask("What is the capital of France?");
  await wall.chips.getByText("Paris").click();
}

async function saved(way: string): Promise<Buffer> {
  await wall.button("Save a finding").click();
  const file = await downloaded(wall.page, () => wall.button(way).click());
  await wall.page.locator("h1").click();
  return readFileSync(file);
}

async function checked(files: Record<string, string | Buffer>): Promise<string[]> {
  await wall.drop(Object.fromEntries(Object.entries(files).map(([name, content]) => [name, Buffer.from(content)])));
  await wall.page.locator('.class[aria-busy="false"]').waitFor();
  return wall.texts(".class td summary");
}

test("a picture holds its sentence, its key and its variant, and a drawing is plain SVG", async () => {
  await askAboutParis();
  const png = await saved("Save as PNG");
  expect([png.subarray(1, 4).toString(), png.readUInt32BE(16)]).toEqual(["PNG", 1600]);
  await wall.openTab("Layer by layer");
  const svg = (await saved("Save as SVG")).toString().replaceAll("\u00a0", " ");
  for (const held of [
    "leads from layer",
    "What is the capital of France?",
    "How sure",
    SMOL,
    "8-bit weights",
    "seed 7",
    "<path",
  ])
    expect(svg).toContain(held);
  expect(svg).not.toMatch(/foreignObject|Save a finding|walnut/);
  expect(await wall.page.locator(".slide").count()).toBe(0);
});

test("findings are reordered and removed, outlast a restart, and run again from the file", async () => {
  await askAboutParis();
  await wall.addFinding();
  await wall.openTab("Guesses");
  await wall.addFinding();
  for (const lab of ["tokens", "pick"]) {
    await wall.goTo("labs", lab);
    await wall.addFinding();
  }
  await wall.button("Save a finding").click();
  await wall.press("Open the report: 4 findings");
  const cards = wall.page.locator(".kept-finding");
  await cards.nth(1).getByLabel("Move it up").click();
  await expect
    .poll(() => wall.texts(".kept-finding h3"))
    .toEqual(["Guesses", "Funnel", "Tokens", "Pick the next token"]);
  await cards.first().getByLabel("In my words").pressSequentially("It is sure.");
  await cards.nth(1).getByRole("checkbox").click();
  wall.page.once("dialog", (dialog) => void dialog.accept());
  await cards.nth(2).getByRole("button", { name: "Remove" }).click();
  await expect.poll(() => cards.count()).toBe(3);
  await expectToFitEveryScreen(wall);

  await live.restart();
  wall = new WallPage(await live.open({}, `${live.link}#view=saved`));
  await wall.page.locator(".model-name").waitFor();
  await wall.press("Report: 3 findings");
  const html = await wall.saveReport("Ada");
  // One finding still has its book, and the preview shows that.
  expect(html.match(/The password is walnut/g)).toHaveLength(1);
  expect(await wall.page.locator(".report-preview .rerun").first().innerText()).toContain("The password is walnut");
  expect(html).toContain("It is sure.");

  const forged = html.replace(/(&quot;figures&quot;:\[)-0\./, "$1-9.");
  const elsewhere = html.replaceAll(SMOL, "some/other").replaceAll(/(fingerprint&quot;:&quot;)\w/g, "$1~");
  const [agree, leftOut, needs] = [
    "✓ The figures agree.",
    "The report holds too little to run it again.",
    "It needs some/other.",
  ];
  expect(await checked({ "a.html": html, "b.html": forged, "c.html": elsewhere })).toEqual([
    ...[agree, leftOut, agree],
    ...["✗ The figures differ.", leftOut, agree],
    ...[needs, leftOut, needs],
  ]);
  await wall.button("Fetch or switch to other").waitFor();
  await expectToFitEveryScreen(wall);

  await wall.page.locator(".class td summary").first().click();
  await wall.page.getByRole("link", { name: "Open it on the wall" }).first().click();
  await wall.button("Ask it in a new conversation").click();
  await expect.poll(() => wall.texts(".guess.picked .name")).toEqual(["·Paris"]);
  await wall.page.close();
});

test("script-like text stays text in the file, the table and the CSV, and bad files stop no good one", async () => {
  const fields = Object.fromEntries(["title", "subject", "sentence", "caption", "words"].map((name) => [name, SCRIPT]));
  const exercise = { step: 1, predict: SCRIPT, prediction: SCRIPT, explain: SCRIPT };
  const rerun = { model: SCRIPT, fingerprint: SCRIPT, precision: SCRIPT, link: `javascript:${SCRIPT}`, text: SCRIPT };
  const { conversation } = await wall.call("findings", { finding: { ...fields, exercise, rerun } });
  await wall.goTo("report", String(conversation));
  const html = await wall.saveReport(SCRIPT);

  const opened = await wall.page.context().browser().newPage();
  const fetched: string[] = [];
  opened.on("request", (request) => fetched.push(request.url()));
  await opened.setContent(html);
  const texts = await opened.locator(".report > :is(h1, p), section > :is(h2, p)").allTextContents();
  expect([texts, await opened.locator("script, img").count(), fetched]).toEqual([Array(10).fill(SCRIPT), 0, []]);
  await opened.close();

  const asSavedOnWindows = `\ufeff${html.replaceAll("\n", "\r\n")}`;
  const hostile = html.replace("<footer>", `<footer><script>window.ran=1</script><img src=x onerror="window.ran=1">`);
  await checked({
    "cut.html": html.slice(0, html.indexOf("<details>")),
    "good.html": html,
    "foreign.html": "<!doctype html><h1>My holiday</h1>",
    "empty.html": "",
    "windows.HTM": asSavedOnWindows,
    "broken.html": html.replace("&quot;ids&quot;", "ids"),
    "newer.html": html.replace("seeit-report 1", "seeit-report 2"),
    "hostile.html": hostile,
  });
  expect((await wall.texts(".class .problem")).map((text) => text.split(". ")[0])).toEqual([
    "cut.html is cut off or damaged",
    "foreign.html is not a report from See It Think",
    "empty.html is not a report from See It Think",
    "broken.html is cut off or damaged",
    "newer.html was written by a newer See It Think",
  ]);
  expect(await wall.texts(".class td > p")).toEqual(
    Array(3)
      .fill([`Predicted: ${SCRIPT}`, `Explained: ${SCRIPT}`])
      .flat(),
  );
  expect(await wall.page.locator(".class td a").first().getAttribute("href")).toMatch(/^#/);
  expect(await wall.page.evaluate("window.ran")).toBeUndefined();

  const csv = readFileSync(await downloaded(wall.page, () => wall.button("Save class as CSV").click()), "utf8");
  const { data } = Papa.parse(csv, { header: true, skipEmptyLines: true });
  // A spreadsheet takes a cell that starts with an apostrophe as text.
  expect(data.map(({ name, prediction, words }) => [name, prediction, words])).toEqual(
    Array(3).fill(Array(3).fill(`'${SCRIPT}`)),
  );
});

test("a lab's link names its model, and offers another one without fetching it", async () => {
  await wall.goTo("labs", "pick");
  const { link } = await wall.offeredLink(wall.button("Save a finding"));
  expect(new URLSearchParams(new URL(link).hash.slice(1)).get("with_model")).toBe(SMOL);
  await wall.page.evaluate(() => (location.hash = "lab=pick&with_model=openai-community/gpt2"));
  await wall.button("Fetch or switch to gpt2").waitFor();
  await wall.press("Not now");
  expect([await wall.texts(".notice"), (await wall.call("model")).model.source]).toEqual([[], SMOL]);
});
