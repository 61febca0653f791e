// How much the page shows at once, how it fits a screen, and its addresses.
import { expect, test } from "vitest";

import { QUESTIONS } from "../../web/inspector/tabs.ts";
import { wallForEachTest } from "./each_test.ts";
import { type LiveWall, SMOL } from "./live_wall.ts";
import { SCREENS, WallPage } from "./wall_page.ts";

const FRANCE = "What is the capital of France?";
const CONTROLS = "a[href], button, input, select, textarea, summary, [tabindex]";
let wall: WallPage;
let live: LiveWall;
wallForEachTest(["--model", SMOL], (...opened) => ([wall, live] = opened));

/** The controls and figures that are cut off, stand outside the window, or have wrapped onto another line. */
function misfits(): Promise<string[]> {
  return wall.page.evaluate(() => {
    const all = (selector: string) =>
      [...document.querySelectorAll<HTMLElement>(selector)].filter((element) => element.checkVisibility());
    const isCut = (element: HTMLElement) => {
      const { right, bottom } = element.getBoundingClientRect();
      return element.scrollWidth > element.clientWidth + 1 || right > innerWidth || bottom > innerHeight;
    };
    const wraps = (row: HTMLElement) => {
      const boxes = [...row.children]
        .filter((child) => child.checkVisibility())
        .map((child) => child.getBoundingClientRect());
      return boxes.some(({ top }) => boxes.some(({ bottom }) => top >= bottom));
    };
    // A menu does not report that its text is cut, so a copy that is free to grow is measured.
    const hidesItsChoice = (menu: HTMLSelectElement) => {
      const copy = menu.cloneNode() as HTMLSelectElement;
      copy.append(new Option(menu.selectedOptions[0]?.text));
      copy.style.position = "absolute";
      menu.after(copy);
      const wider = copy.offsetWidth > menu.offsetWidth;
      copy.remove();
      return wider;
    };
    return [
      ...all(".top, .top button, .panel, .segments button, .transport, .dial-head, .dial-help, .tile dd > span").filter(
        isCut,
      ),
      ...all(".top, .segments, .transport, .legend, .again, .dial-extras").filter(wraps),
      ...(all(".dial-bar select") as HTMLSelectElement[]).filter(hidesItsChoice),
    ].map((element) => element.textContent);
  });
}

test("the first screen has at most 15 controls, and a way in for learners, presenters and roleplayers", async () => {
  await wall.ask(FRANCE);
  await wall.button("New conversation").click();
  await wall.page.getByRole("button", { name: "go back to" }).waitFor();
  // A shared wall has one more, for its room.
  expect(await wall.page.locator(CONTROLS).count()).toBeLessThanOrEqual(14);
  expect(await wall.text(".model-name")).toBe("SmolLM2-135M-Instruct");
  expect(await wall.page.locator(".dial, .tile, .panel").count()).toBe(0);

  for (const [way, arrival] of Object.entries({ Learn: ".lab", Roleplay: ".characters" })) {
    await wall.button(way).click();
    await wall.page.locator(arrival).waitFor();
    await wall.page.goBack();
    await wall.page.locator(".first-screen").waitFor();
  }
  await wall.button("Present").click();
  await wall.page.locator(".presenting .dial-bar").waitFor();
});

test("an answer brings four dials and four tabs, and a control comes when it has something to act on", async () => {
  await wall.goTo("chat");
  await wall.ask(FRANCE);
  await expect.poll(() => wall.page.evaluate(() => document.activeElement?.ariaLabel)).toBe("Your question");
  expect(await wall.texts("header .segments button")).toEqual(["Wall", "Learn", "Roleplay", "Saved"]);
  expect(await wall.texts(".panel-head > .segments button")).toEqual(["What else?", "How picked?", "Why?", "Inside"]);
  expect(await wall.page.getByRole("slider").count()).toBe(4);
  await wall.page.mouse.move(0, 0);
  expect(
    await wall.page.locator("a[href], button, input, select, textarea, summary").locator("visible=true").count(),
  ).toBeLessThanOrEqual(30);
  expect(await wall.page.locator("main").innerText()).not.toMatch(/Does nothing|No effect|Branches|Step|Stop/);

  await wall.setDial("Top-k", 5);
  await expect.poll(() => wall.text('[data-dial="top_k"] .dial-help')).toBe("No effect at temperature 0");
  await wall.askAgain();
  await wall.button("Branches").waitFor();
});

test.for([
  { width: 1280, height: 720 },
  { width: 1366, height: 768 },
])("at $width×$height the conversation gets half the height, and nothing wraps or is cut off", async (viewport) => {
  const check = async () => {
    await wall.settled();
    expect((await wall.page.locator(".scene").boundingBox())?.height).toBeGreaterThanOrEqual(viewport.height / 2);
    expect(await misfits()).toEqual([]);
  };
  await wall.page.setViewportSize(viewport);
  await wall.setUp({ dials: { temperature: 0.2, min_p: 0.5, max_tokens: 12 } });
  await wall.ask(FRANCE);
  await wall.askAgain();
  await wall.page.locator('[data-tile="Taking notes"] .small', { hasText: "wrote" }).waitFor();
  await check();
  await wall.button("Present").click();
  await check();
  await wall.setUp({ book: { context: 4096 } });
  await check();

  await wall.goTo("labs", "lessons");
  await wall.button("Start Greedy, twice").click();
  await wall.page.locator('.lesson[aria-busy="false"]').waitFor();
  try {
    await check();
  } finally {
    await wall.button("Leave").click();
    await wall.page.locator(".lesson").waitFor({ state: "detached" });
  }
});

test("the chat stays on its last answer when presenter mode or the window changes its room", async () => {
  const isInView = () =>
    wall.button("Ask again").evaluate((button) => {
      const chat = button.closest(".chat")?.getBoundingClientRect();
      return chat && button.getBoundingClientRect().bottom <= chat.bottom;
    });
  await wall.setUp({ dials: { max_tokens: 4 }, book: { take_notes: false } });
  for (const question of ["One?", "Two?", "Three?", "Four?"]) await wall.ask(question);
  await wall.page.setViewportSize({ width: 1280, height: 600 });
  await expect.poll(isInView).toBe(true);
  await wall.press("Present");
  await expect.poll(isInView).toBe(true);
});

test("Back and reload keep the view, the tab, the token and the theme", async () => {
  await wall.ask(FRANCE);
  await wall.chips.getByText("Paris").click();
  await wall.button("EN: Language and theme").click();
  await wall.button("Switch between light and dark").click();
  await wall.button("Saved").click();
  await wall.page.reload();
  await wall.page.getByLabel("Search the conversations").waitFor();
  expect(await wall.page.locator("html").getAttribute("data-theme")).toBe("dark");

  await wall.page.goBack();
  await expect.poll(() => wall.text(".verdict")).toContain("took ·Paris");
  await wall.page.reload();
  await expect.poll(() => wall.text(".verdict")).toContain("took ·Paris");
  await wall.goTo("nowhere");
  await wall.page.locator(".guesses").waitFor();
});

test("a reload keeps the tab's unsent question and presenter mode, until they are sent and left", async () => {
  const box = wall.page.getByLabel("Your question");
  const typeSize = () => box.evaluate((element) => parseFloat(getComputedStyle(element).fontSize));
  const usualSize = await typeSize();
  await wall.setUp({ dials: { max_tokens: 4 }, book: { take_notes: false } });
  await box.fill("Name a bird.\nOne word.");
  await wall.press("Present");
  await wall.page.reload();
  expect(await box.inputValue()).toBe("Name a bird.\nOne word.");
  expect(wall.page.url()).not.toContain("bird");
  expect(await typeSize()).toBeGreaterThan(usualSize);

  await wall.answerTo(() => box.press("Enter"));
  await wall.press("Present");
  await wall.page.reload();
  expect(await box.inputValue()).toBe("");
  expect(await typeSize()).toBe(usualSize);
});

test.for(["light", "dark"] as const)(
  "any two parts of the book differ in colour in the %s theme",
  async (colorScheme) => {
    await wall.page.emulateMedia({ colorScheme });
    const { parts } = await wall.call("book");
    const colours = await wall.page.evaluate(
      (kinds: string[]) =>
        kinds.map((kind) => {
          const swatch = document.body.appendChild(document.createElement("i"));
          swatch.dataset.kind = kind;
          swatch.style.color = "oklab(from var(--part) l a b)";
          return {
            kind,
            at:
              getComputedStyle(swatch)
                .color.match(/-?[\d.]+(e-\d+)?/g)
                ?.map(Number) ?? [],
          };
        }),
      parts.map(({ kind }: { kind: string }) => kind),
    );
    // In OKLab, 0.02 is about the least difference that can be seen.
    const alike = colours.flatMap((a, index) =>
      colours
        .slice(index + 1)
        .filter((b) => Math.hypot(...a.at.map((value, axis) => value - (b.at[axis] ?? 0))) < 0.1)
        .map((b) => `${a.kind} and ${b.kind}`),
    );
    expect(colours).toHaveLength(15);
    expect(alike).toEqual([]);
  },
);

test.for(SCREENS)("every view fits $name and has no serious accessibility finding", async (screen) => {
  const sized = new WallPage(await live.open(screen));
  const check = () => sized.expectToFit(screen);
  await sized.page.locator(".first-screen").waitFor();
  await check();
  await sized.setUp({ dials: { temperature: 1, top_p: 0.97, max_tokens: 16 }, seed: 11 });
  await sized.ask("Write a long story about a lighthouse.");
  await sized.askAgain();
  await check();
  for (const [, name] of QUESTIONS.flatMap(({ ways }) => ways).slice(1)) {
    if (name === "Experts") continue; // This model has none.
    await sized.openTab(name);
    await check();
  }
  for (const name of ["What it was sent", "Side by side", "Branches"]) {
    await sized.goTo("chat");
    await (name === "Branches" ? sized.button(name).click() : sized.more(name));
    await sized.settled();
    await check();
  }
  await sized.withDials("Favour and avoid", check);
  await sized.page.close();
  expect(sized.errors).toEqual([]);
});
