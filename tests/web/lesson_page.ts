// What a presenter does in a lesson, and what the room can see of it.
import { afterAll, afterEach, beforeAll, beforeEach, expect } from "vitest";

import { type LiveWall, startWall } from "./live_wall.ts";
import { SCREENS, WallPage } from "./wall_page.ts";

const SUBJECTS = [
  ".say, .happened, .larger",
  ".lesson-scene :is(h2, h3, li, .answer-text), .the-model",
  ".guess.picked, li.funnel-row:nth-child(-n + 2), .dice, .note-text",
  ".station, .line-chart, .arcs, .word-map, .patch, .swap .card, .heat-cells, .training .card",
].join();

export interface SeenStep {
  say: string;
  happened: string;
  answers: string[];
  /** The marked one, which the panel is about. */
  token: string | undefined;
  /** The odds of that token in percent, where its guesses show. */
  odds: number;
  grey: string[];
}

export class LessonPage extends WallPage {
  static async open(live: LiveWall, screen: object = SCREENS[1]): Promise<LessonPage> {
    const opened = new LessonPage(await live.open(screen, `${live.link}#lab=lessons`));
    await opened.page.locator(".lesson-list li").first().waitFor({ timeout: 500_000 });
    return opened;
  }

  async start(title: string): Promise<void> {
    await this.button(`Start ${title}`).click();
    await this.page.locator('.lesson[aria-busy="false"]').waitFor({ timeout: 200_000 });
    await this.settled();
  }

  async click(key = "PageDown"): Promise<void> {
    await this.page.keyboard.press(key);
    await this.settled();
  }

  /** The texts of those elements that stand whole on the screen, cut off by nothing around them, or of the others. */
  inView(selector: string, whole = true): Promise<string[]> {
    return this.page.locator(selector).evaluateAll(
      (elements, wanted) =>
        new Promise<string[]>((resolve) => {
          if (elements.length === 0) resolve([]);
          const observer = new IntersectionObserver((entries) => {
            observer.disconnect();
            const found = entries.filter(
              ({ target, intersectionRatio }) => target.isConnected && intersectionRatio > 0.99 === wanted,
            );
            resolve(found.map(({ target }) => target.textContent));
          });
          for (const element of elements) observer.observe(element);
        }),
      whole,
    );
  }

  /** All that the step talks about shows with no scrolling, and the conversation has half the height. */
  async expectAllInView(): Promise<void> {
    // The page is read once, since a view may arrive between two readings.
    expect(await this.inView(SUBJECTS, false)).toEqual([]);
    const scene = await this.page.locator(".stage:has(.trip), .stage:not(:has(.trip)) .scene, .lab").boundingBox();
    expect(scene?.height).toBeGreaterThanOrEqual((this.page.viewportSize()?.height ?? Infinity) / 2);
  }

  /** Clicks through a lesson to its end, and gives what the room saw at each step. */
  async play(title: string): Promise<SeenStep[]> {
    await this.start(title);
    return this.clickThrough();
  }

  /** The same for the lesson that has begun. `atLastStep` can look at the page before the lesson ends. */
  async clickThrough(atLastStep?: (steps: SeenStep[]) => Promise<unknown>): Promise<SeenStep[]> {
    const steps: SeenStep[] = [];
    for (let last = false; !last;) {
      await this.expectAllInView();
      const [[say = ""], [happened = ""]] = [await this.texts(".say"), await this.texts(".happened")];
      const [token] = await this.inView(".chip.marked");
      const [answers, grey] = [await this.inView(".answer-text"), await this.inView(".earlier-turns .dropped")];
      const odds = parseFloat((await this.texts(".guess.picked .figure"))[0] ?? "");
      steps.push({ say, happened, answers, token, odds, grey });
      last = await this.button("Finish").isVisible();
      if (last) await atLastStep?.(steps);
      await this.click();
    }
    await this.page.locator(".lesson").waitFor({ state: "detached" });
    return steps;
  }
}

/** Starts one program for a file's tests, and hands each test a new tab on the list of lessons. */
export function lessonsForEachTest(model: string, take: (wall: LessonPage, live: LiveWall) => void): void {
  let live: LiveWall;
  let wall: LessonPage;
  beforeAll(async () => {
    live = await startWall(["--model", model]);
  });
  afterAll(() => live.close());
  beforeEach(async () => {
    wall = await LessonPage.open(live);
    take(wall, live);
  });
  afterEach(async () => {
    await wall.call("lesson/end", {});
    await wall.page.close();
    expect(wall.errors).toEqual([]);
  });
}
