// What a user does on the wall, for the browser tests.
import { createRequire } from "node:module";
import { readFileSync } from "node:fs";

import type { Locator, Page } from "playwright-core";
import { expect } from "vitest";

import { downloaded } from "./browser.ts";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

const QUESTIONS = {
  "What else?": ["Guesses", "Explore", "Whole answer"],
  "How picked?": ["Funnel", "Sample"],
  "Why?": ["Which words", "Which parts", "Patch", "Diff"],
  Inside: ["Layer by layer", "Attention", "Experts", "Embeddings", "Weights", "Steer"],
};

export const SCREENS = [
  { name: "a projector", viewport: { width: 1920, height: 1080 }, colorScheme: "dark" as const },
  { name: "a laptop", viewport: { width: 1280, height: 720 }, colorScheme: "light" as const },
  { name: "a phone", viewport: { width: 375, height: 740 }, hasTouch: true },
];

export class WallPage {
  readonly page: Page;
  readonly errors: string[] = [];

  constructor(page: Page) {
    this.page = page;
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => this.errors.push(error.message));
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true }).last();
  }

  /** Waits until a few drawings in a row have nothing busy, since one reply often leads to the next request. */
  async settled(): Promise<void> {
    await this.page.evaluate(async () => {
      for (let calm = 0; calm < 3; calm = document.querySelector('[aria-busy="true"]') ? 0 : calm + 1)
        await new Promise(requestAnimationFrame);
    });
  }

  /** Stops the page's timers, until `page.clock` is run or resumed. */
  async holdClock(): Promise<void> {
    await this.page.clock.install();
    await this.page.clock.pauseAt(Date.now() + 60_000);
  }

  async press(name: string): Promise<void> {
    await this.button(name).click();
    await this.settled();
  }

  /** Goes to a view by its address, as a link would. A section is one of the view's own tabs, or a lab. */
  async goTo(view: string, section?: string): Promise<void> {
    const fields = view === "labs" ? { lab: section ?? "tokens" } : { view, ...(section && { section }) };
    await this.page.evaluate((hash) => (location.hash = hash), String(new URLSearchParams(fields)));
    await this.settled();
  }

  /** Opens one of the panel's ways to look at a token, such as "Sample", through the question that it answers. */
  async openTab(name: string): Promise<void> {
    const [question = name] = Object.entries(QUESTIONS).find(([, ways]) => ways.includes(name)) ?? [];
    await this.button(question).click();
    await this.choose(name);
  }

  /** Picks a lab or one of the panel's ways, from a row of buttons or, where there is no room for that, from a list. */
  async choose(name: string): Promise<void> {
    const list = this.page.locator(".choice select");
    await list.waitFor({ state: "attached" });
    await ((await list.isVisible()) ? list.selectOption({ label: name }) : this.button(name).click());
    await this.settled();
  }

  /** Picks from the menu of the last answer, or of `exchange`. */
  async more(name: string, exchange = this.page.locator(".exchange").last()): Promise<void> {
    await exchange.getByRole("button", { name: "More", exact: true }).click();
    await exchange.locator(".menu").getByRole("button", { name, exact: true }).click();
  }

  async pace(name: "Start paused" | "Slow motion"): Promise<void> {
    await this.page.getByRole("button", { name: "Pace:" }).click();
    await this.button(name).click();
  }

  async choosePreset(name: string): Promise<void> {
    await this.page.getByRole("button", { name: "More dials" }).click();
    await this.page.getByLabel("Preset", { exact: true }).selectOption(name);
    await this.page.locator(".more-dials").getByRole("button", { name: "Close" }).click();
  }

  /** The link that a "Copy a link" button offers, and what the page says that it holds. */
  async offeredLink(button: Locator): Promise<{ link: string; holds: string[] }> {
    await button.click();
    const link = (await this.page.getByRole("link", { name: "Copy the link" }).getAttribute("href")) ?? "";
    const holds = await this.texts(".link-contents li");
    await this.page.locator("h1").click();
    return { link, holds };
  }

  async addFinding(): Promise<void> {
    await this.button("Save a finding").click();
    await this.button("Add to the report").click();
    await this.page.getByText("Added.").waitFor();
    await this.page.locator("h1").click();
  }

  /** Saves the report that is open, and gives its file's text. */
  async saveReport(name: string): Promise<string> {
    await this.page.getByLabel("Your name").fill(name);
    await this.button("Preview and save").click();
    return readFileSync(await downloaded(this.page, () => this.button("Save the report").click()), "utf8");
  }

  /** Starts the demonstration that a word finds. */
  async find(word: string): Promise<void> {
    await this.page.keyboard.press("/");
    await this.page.locator(".question-finder li").first().waitFor();
    await this.page.keyboard.type(word);
    await this.page.keyboard.press("Enter");
    await this.page.locator('.lesson[aria-busy="false"]').waitFor();
    await this.settled();
  }

  /** Drops files on the page. */
  async drop(files: Record<string, Buffer>): Promise<void> {
    const encoded = Object.entries(files).map(([name, bytes]) => [name, bytes.toString("base64")]);
    await this.page.evaluate((all) => {
      const dataTransfer = new DataTransfer();
      for (const [name, base64] of all)
        dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, encoded);
  }

  get chips(): Locator {
    return this.page.locator(".answer-text").last().locator(".chip");
  }

  text(selector: string): Promise<string | null> {
    return this.page.locator(selector).last().textContent();
  }

  texts(selector: string): Promise<string[]> {
    return this.page.locator(selector).allTextContents();
  }

  /** Points at a token, and gives its guesses once the panel has turned to it. */
  async guessesAt(position: number): Promise<string[]> {
    await this.chips.nth(position).hover();
    await this.page
      .locator(".where")
      .getByText(`Token ${position + 1}`, { exact: true })
      .waitFor();
    return this.texts(".guesses li");
  }

  tile(label: string): Promise<string | null> {
    return this.text(`[data-tile="${label}"] b`);
  }

  /** Starts a new conversation with the usual set-up, and brings out the dials. */
  async reset(): Promise<void> {
    await this.page.locator(".model-name").waitFor();
    await this.call("clear", {});
    await this.setUp({ reset: true });
    await this.goTo("chat", "setup");
    await this.page.locator(".stage .welcome").waitFor();
  }

  /** Calls a route as the page would, and gives its reply. With a body it is a POST. */
  call(path: string, body?: object | string) {
    return this.page.evaluate(
      async ({ url, sent }) => {
        const request = new Request(url, sent === undefined ? {} : { method: "POST", body: sent });
        const response = await (window.seeit ?? window).fetch(request);
        if (!response.ok) throw new Error(await response.text());
        return response.json();
      },
      { url: `/api/${path}`, sent: typeof body === "object" ? JSON.stringify(body) : body },
    );
  }

  /** Changes the set-up from outside, and waits until the page has heard of it. */
  async setUp(change: object): Promise<void> {
    const { revision } = await this.call("setup", change);
    await this.page.waitForFunction(
      (wanted) => Number(document.querySelector<HTMLElement>("[data-revision]")?.dataset.revision) >= wanted,
      revision,
    );
  }

  /** The last answer on the wall, as the server has it. */
  async shownAnswer() {
    return this.call(`answers/${await this.page.locator("[data-exchange]").last().getAttribute("data-exchange")}`);
  }

  /** A dial that is folded away needs its group. */
  async setDial(label: string, value: number, group?: string): Promise<void> {
    if (group) return this.withDials(group, () => this.setDial(label, value));
    await this.page.getByRole("slider", { name: label, exact: true }).last().focus();
    await this.page.getByLabel(`${label}, typed`, { exact: true }).last().fill(String(value));
  }

  /** Opens one group of the folded dials for `act`. */
  async withDials(group: string, act: () => Promise<unknown>): Promise<void> {
    await this.page.getByRole("button", { name: "More dials" }).click();
    await this.page.locator(".more-dials summary b").getByText(group, { exact: true }).click();
    await act();
    await this.page.locator(".more-dials").getByRole("button", { name: "Close" }).click();
  }

  async submit(label: string, text: string): Promise<void> {
    await this.page.getByLabel(label).fill(text);
    await this.page.keyboard.press("Enter");
  }

  /** Gives a way to wait for the reply that starts the next answer. */
  private async nextStart(): Promise<() => Promise<{ id: number }>> {
    await this.page.locator("#root h1").waitFor({ state: "attached" });
    if (!(await this.page.evaluate(() => "seeit" in window))) {
      const coming = this.page.waitForResponse((response) => response.status() === 201);
      return async () => (await coming).json();
    }
    const watch = await this.page.evaluateHandle(() => {
      const { fetch } = window.seeit;
      const coming = new Promise((resolve) => {
        window.seeit.fetch = async (request) => {
          const response = await fetch(request);
          if (response.status === 201) resolve(response.clone().json());
          return response;
        };
      });
      return { coming };
    });
    return () => watch.evaluate(({ coming }) => coming);
  }

  /** Does `act`, and gives the text of the answer that it starts, once that has ended. */
  async answerTo(act: () => Promise<unknown>): Promise<string | null> {
    const started = await this.nextStart();
    await act();
    const { id } = await started();
    await this.page.locator(`[data-answer="${id}"] + [data-stop]`).waitFor();
    return this.text(`[data-answer="${id}"]`);
  }

  ask(question: string): Promise<string | null> {
    return this.answerTo(() => this.submit("Your question", question));
  }

  askAgain(): Promise<string | null> {
    return this.answerTo(() => this.button("Ask again").click());
  }

  /** Puts any text on the wall as the model's answer, with its real tokens and odds. */
  async typeAnswer(text: string): Promise<string | null> {
    await this.more("Edit answer");
    return this.answerTo(() => this.submit("The answer, edited", text));
  }

  async expectToFit({ viewport, hasTouch }: (typeof SCREENS)[number]): Promise<void> {
    expect(await this.seriousAccessibilityFindings()).toEqual([]);
    expect(await this.page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
    if (!hasTouch) expect(await this.page.evaluate(() => document.body.scrollHeight)).toBe(viewport.height);
  }

  async seriousAccessibilityFindings(): Promise<string[]> {
    if (!(await this.page.evaluate("'axe' in window"))) await this.page.evaluate(AXE);
    return this.page.evaluate(`axe.run({ resultTypes: ["violations"] }).then(({ violations }) => violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map((node) => id + " " + node.html)))`);
  }
}
