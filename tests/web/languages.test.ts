// The page in other languages. With SCREENSHOTS set to a folder, it saves each view there, for a translator to look at.
import { readdirSync, readFileSync } from "node:fs";

import { formatter } from "@lingui/format-po";
import { compileMessageOrThrow } from "@lingui/message-utils/compileMessage";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";

import { catalogIn } from "../../scripts/languages.ts";
import { parseNumber, parseWhole } from "../../web/dials/describe.ts";
import { inWords, refusalInWords } from "../../web/language/sentences.ts";
import { bestLanguage, speak } from "../../web/language/speak.ts";
import { percent, plural, roughCount } from "../../web/shared/format.ts";
import { type LiveWall, sharingFlags, SMOL, startWall } from "./live_wall.ts";
import { joinRoom, PHONE } from "./phone_page.ts";
import { ADDRESSES, furnish, QUESTION, show, SYSTEM } from "./views.ts";
import { WallPage } from "./wall_page.ts";

const LANGUAGES = readdirSync("languages").flatMap((name) => /^(.+)\.po$/.exec(name)?.[1] ?? []);
const poOf = (language: string): string => readFileSync(`languages/${language}.po`, "utf8");
const entriesOf = (language: string) =>
  formatter().parse(poOf(language), { locale: language, sourceLocale: "en", filename: "" });

async function speaking(language: string): Promise<void> {
  speak(language, await catalogIn(poOf(language)));
  onTestFinished(() => speak("en"));
}

let live: LiveWall;
async function open(locale: string, options = {}): Promise<WallPage> {
  const wall = new WallPage(await live.open({ locale, viewport: { width: 1280, height: 720 }, ...options }));
  onTestFinished(async () => {
    await wall.page.close();
    expect(wall.errors).toEqual([]);
  });
  await wall.page.locator(".model-name").waitFor({ timeout: 500_000 });
  return wall;
}

beforeAll(async () => {
  live = await startWall(["--model", SMOL, ...(await sharingFlags())]);
  const wall = new WallPage(await live.open({}, `${live.link}#view=chat`));
  await wall.page.locator(".model-name").waitFor({ timeout: 500_000 });
  await furnish(wall);
  await wall.page.close();
});
afterAll(() => live.close());

test.for(LANGUAGES)("%s has every message, with the English one's holes and tags", async (language) => {
  const marks = (text: string): string[] => [...new Set(text.match(/\{\w+[},]|<\/?\d+\/?>|\*\*/g))].toSorted();
  const faults = Object.values(await entriesOf(language)).filter(
    ({ message, translation }) => !translation || marks(message).join() !== marks(translation).join(),
  );
  expect(faults.map(({ message }) => message)).toEqual([]);
  for (const translation of Object.values((await catalogIn(poOf(language))).page)) compileMessageOrThrow(translation);
});

test("the browser's languages choose, in their order and by their script", () => {
  const best = (...wanted: string[]): string => bestLanguage(wanted, ["en", "es", "zh-Hans"]);
  expect([best("es-419"), best("zh-CN"), best("fr", "zh", "es"), best("zh-TW"), best("", "en-US@posix", "es")]).toEqual(
    ["es", "zh-Hans", "zh-Hans", "en", "en"],
  );
});

test("numbers and plurals follow the language", async () => {
  await speaking("es");
  const written = [percent(0.125), roughCount(135e6), plural(1, "answer"), plural(12_000, "answer")];
  expect(written.map((text) => text.replace(/\s/g, " "))).toEqual([
    "12,5 %",
    "135 millones",
    "1 respuesta",
    "12.000 respuestas",
  ]);
  expect([parseNumber("0,7"), parseNumber("1,125"), parseNumber("1.000"), parseWhole("24.000")]).toEqual([
    0.7,
    1.125,
    NaN,
    24_000,
  ]);
  await speaking("zh-Hans");
  expect([roughCount(135e6), parseNumber("０。７")]).toEqual(["1.35亿", 0.7]);
});

test("the server's sentences are put into words, and what is not known stays", async () => {
  await speaking("es");
  expect(refusalInWords({ error: "", code: "there_no_answer", values: ["7"] })).toBe("No existe la respuesta 7.");
  expect(inWords("my.file.png: The file is empty.")).toBe("my.file.png: El archivo está vacío.");
  expect(inWords("Nothing can be saved. Cannot use a.db: another program is keeping it locked.")).toBe(
    "No se puede guardar nada. No se puede usar a.db: otro programa lo tiene bloqueado.",
  );
  expect(inWords("CUDA said no. x is a download of 1.5 GB.")).toBe("CUDA said no. x es una descarga de 1,5 GB.");
});

// Models' and users' texts, code, and what stands for them.
const DATA =
  ".token-label, .answer-text, .token-strip, .painted, .lead-in, .symbol, .sample, .training-text, .word-map, .arcs, q, pre, code, textarea, [lang=en], .character, .room-link, .lab-code .small, .weights option, .best-guesses, .slow-step [dir], .drawn-tally li";
const NAMES = `See It Think ${SMOL} ${QUESTION} ${SYSTEM} Italy MLP CSV GPT SXM RTX TFLOPS Llama llama server XTC DRY CFG Top Min Mirostat Adaptive Epsilon Eta sigma transformers vLLM Ollama`;

/** The words in English letters that stand in the page's texts, labels and hints. */
function englishIn(wall: WallPage): Promise<string[]> {
  return wall.page.evaluate((data) => {
    const texts = [...document.querySelectorAll("#root *")]
      .filter((element) => !element.closest(data))
      .flatMap((element) => [
        ...[...element.childNodes].filter((node) => node instanceof Text).map((node) => node.data),
        ...["title", "aria-label", "placeholder", "data-label"].map((name) => element.getAttribute(name) ?? ""),
      ]);
    // What a sentence quotes is data, and so are paths and models' names.
    return texts.flatMap((text) => text.replace(/“.*?”|\S*[/_]\S*|\S*\d\S*/gs, "").match(/[A-Za-z]{3,}/g) ?? []);
  }, DATA);
}

test("a pseudo-language finds no English left in the code", { timeout: 400_000 }, async () => {
  const circled = (letter: string): string => String.fromCodePoint(0x24d0 + (letter.toLowerCase().charCodeAt(0) - 97));
  const pseudo = (text: string): string =>
    text.replace(/\{\w+(, plural,)?|\b(one|other) \{|<\/?\d+\/?>|([a-z])/gi, (kept, _, __, letter) =>
      letter ? circled(letter) : kept,
    );
  const entries = Object.entries(await entriesOf("es")).map(([id, entry]) => [
    id,
    { ...entry, translation: pseudo(entry.message) },
  ]);
  const catalog = await catalogIn(
    await formatter().serialize(Object.fromEntries(entries), {
      locale: "es",
      sourceLocale: "en",
      existing: undefined,
      filename: "",
    }),
  );
  const wall = await open("es");
  await wall.page.route("**/assets/es-*.js", (route) =>
    route.fulfill({ contentType: "text/javascript", body: `export default ${JSON.stringify(catalog)}` }),
  );
  await wall.page.reload();
  await wall.page.locator(".model-name").waitFor();
  // Intl writes these, in the browser's own Spanish.
  const known = new Set(
    `${NAMES} millones mil ene feb mar abr may jun jul ago sept oct nov dic The Australia`.match(/[A-Za-z]+/g),
  );
  const left: string[] = [];
  for (const address of ADDRESSES) {
    await show(wall, address);
    const words = new Set((await englishIn(wall)).filter((word) => !known.has(word)));
    // The wordings that this view swaps a word in are prompts.
    if (words.size > 0 && !address.includes("swap")) left.push(`${address}: ${[...words].join(" ")}`);
  }
  expect(left).toEqual([]);
});

/** The controls and headings whose words are cut, or that reach out of the screen or of a box that hides them. */
function cutOff(wall: WallPage): Promise<string[]> {
  return wall.page.evaluate(() => {
    const isCut = (element: Element): boolean => {
      const words = new Range();
      words.selectNodeContents(element);
      const { left, right, width } = words.getBoundingClientRect();
      if (width === 0 || element.closest(".for-readers, .popup, .model-name, .branch, .node, .compared, .clipped"))
        return false;
      if (element.scrollWidth > element.clientWidth + 1 && getComputedStyle(element).overflowX === "hidden")
        return true;
      for (let box = element.parentElement; box; box = box.parentElement) {
        const { overflowX } = getComputedStyle(box);
        if (overflowX === "auto") return false;
        const edges = box.getBoundingClientRect();
        if (overflowX === "hidden" && (right > edges.right + 1 || left < edges.left - 1)) return true;
      }
      return right > innerWidth + 1;
    };
    return [...document.querySelectorAll("button, h2, h3, label, summary, dt, th, b, .term, .small")]
      .filter(isCut)
      .map(({ textContent }) => textContent.slice(0, 40));
  });
}

test.for(LANGUAGES)("nothing is cut off in %s, on a laptop or a phone", { timeout: 400_000 }, async (language) => {
  const wall = await open(language);
  const cut: string[] = [];
  for (const [number, address] of ADDRESSES.entries()) {
    await show(wall, address);
    for (const viewport of [
      { width: 390, height: 844 },
      { width: 1280, height: 720 },
    ]) {
      await wall.page.setViewportSize(viewport);
      cut.push(...(await cutOff(wall)).map((text) => `${address} at ${viewport.width}: ${text}`));
      if ((await wall.page.evaluate(() => document.documentElement.scrollWidth)) > viewport.width)
        cut.push(`${address} at ${viewport.width}`);
      if (process.env.SCREENSHOTS)
        await wall.page.screenshot({
          path: `${process.env.SCREENSHOTS}/${language}-${number}-${viewport.width}.png`,
          fullPage: true,
        });
    }
  }
  expect(cut).toEqual([]);
});

test("a switch overrides the browser, and only that language is fetched", async () => {
  const wall = await open("zh-CN");
  const fetched: string[] = [];
  wall.page.on("request", (request) => fetched.push(/assets\/(es|zh-Hans)-/.exec(request.url())?.[1] ?? ""));
  await wall.button("ZH: 语言和主题").click();
  await wall.button("español").click();
  await wall.button("Nueva conversación").waitFor();
  expect([fetched.filter(Boolean), await wall.page.locator("html").getAttribute("lang")]).toEqual([["es"], "es"]);

  await wall.goTo("chat");
  await wall.page.getByRole("slider", { name: "Temperatura", exact: true }).focus();
  await wall.page.getByLabel("Temperatura, con el teclado").fill("0,9");
  await expect.poll(async () => (await wall.call("setup")).dials.temperature).toBe(0.9);
  await wall.submit("Tu pregunta", "word ".repeat(9000));
  await expect
    .poll(() => wall.text(".ask-error"))
    .toMatch(/^El mensaje nuevo por sí solo no cabe: con sitio para una respuesta necesita 9\d+ tokens/);
});

test("Enter sends nothing while an input method is composing", async () => {
  const wall = await open("zh-CN");
  await wall.goTo("chat");
  const box = wall.page.locator(".ask textarea");
  await box.fill("nihao");
  const isTaken = (key: object) =>
    box.evaluate(
      (area, init) =>
        !area.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true, cancelable: true, ...init })),
      key,
    );
  // The second is how Safari reports it.
  expect([
    await isTaken({ isComposing: true }),
    await isTaken({ keyCode: 229 }),
    await isTaken({ keyCode: 13 }),
  ]).toEqual([false, false, true]);
});

test("each phone reads a lesson in its own language, and an English prompt has its meaning beside it", async () => {
  const wall = await open("es");
  const phone = await joinRoom(live, wall, { ...PHONE, locale: "zh-CN" });
  await wall.goTo("labs", "lessons");
  await wall.press("Empezar Una charla de diez minutos");
  await expect.poll(() => wall.text(".say")).toMatch(/una lista de 135\smillones de números/);
  await expect.poll(() => phone.text(".say")).toMatch(/^SmolLM2-135M-Instruct .*1.35亿.*49,152/);
  await wall.page.keyboard.press("PageDown");
  await expect.poll(() => wall.texts(".lesson-scene h2")).toEqual(["Name a fruit.Nombra una fruta."]);
  await wall.find("estereotipos");
  expect(await wall.text(".say")).toContain("Solo cambia la profesión");
  await phone.page.close();
});
