// The lessons that reach inside the model.
import { expect, test } from "vitest";

import { type LessonPage, lessonsForEachTest } from "./lesson_page.ts";
import { SMOL } from "./live_wall.ts";

let wall: LessonPage;
lessonsForEachTest(SMOL, (opened) => (wall = opened));

const shown = (selector: string) => expect.poll(() => wall.text(selector));

async function next(): Promise<void> {
  await wall.click();
  await wall.expectAllInView();
  expect(await wall.inView(".heat-cells, .under-edits .best-guesses", false)).toEqual([]);
}

/** The percentage that the edited model gives the token that was written. */
async function oddsUnderEdits(): Promise<number> {
  const picked = wall.page.locator(".under-edits .best-guesses").last().locator(".found .figure");
  return parseFloat((await picked.innerText()).replace("<", ""));
}

test("steering brings the sea into a weekend", { timeout: 400_000 }, async () => {
  await wall.start("Steering");
  const sea = /\b(sea|ocean|waves)\b/;
  expect(await wall.text(".answer-text")).not.toMatch(sea);
  await wall.page.keyboard.press("PageDown");
  await wall.page.getByRole("slider", { name: "the sea" }).waitFor({ timeout: 300_000 });
  await shown(".under-edits .instead").toMatch(sea);
  await next();
  expect(await wall.page.getByRole("slider", { name: "the sea" }).inputValue()).toBe("3");
});

test("GPT-2 copies a list without one induction head, and not without seven", { timeout: 400_000 }, async () => {
  await wall.start("The heads that continue a pattern");
  expect(await wall.text(".happened")).toContain("It copies the list");
  await next();
  await shown(".finding").toMatch(/cloud/);
  await next();
  const withoutOne = await oddsUnderEdits();
  await next();
  expect(await oddsUnderEdits()).toBeLessThan(withoutOne / 2);
});
