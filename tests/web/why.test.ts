// Which words made it say that.
import { expect, test } from "vitest";

import { wallForEachTest } from "./each_test.ts";
import { SMOL } from "./live_wall.ts";
import { SCREENS, type WallPage } from "./wall_page.ts";

const FACT = "Its cat is called Marzipan.";

let wall: WallPage;
wallForEachTest(["--model", SMOL], (opened) => (wall = opened));

async function askWhy(system: string, question: string, token: string): Promise<void> {
  await wall.setUp({ system, dials: { max_tokens: 16, temperature: 0 } });
  await wall.ask(question);
  await wall.chips.getByText(token, { exact: true }).first().click();
  await wall.openTab("Which words");
}

const verdict = () => expect.poll(() => wall.text(".why-verdict"), { timeout: 60_000 });

test("a fact from the book is named, painted, and opened down to its words", async () => {
  await askWhy(`The bakery opens at six. ${FACT} Rye sells out first.`, "What is the bakery's cat called?", "Mar");
  await verdict().toMatch(new RegExp(`^Without ${FACT}, this falls from [\\d.]+% to 1 in`));
  expect(await wall.text(".why-selected q")).toBe("Marzipan");
  await wall.button(`likelier: ${FACT}`).click();
  await wall.page.locator(".chosen-piece .instead").waitFor();
  expect(await wall.text(".chosen-piece .instead")).not.toContain("Marzipan");
  await wall.button("Its words").click();
  await wall.button("likelier: Marzipan").waitFor();
  for (const screen of SCREENS) {
    await wall.page.setViewportSize(screen.viewport);
    await wall.expectToFit(screen);
  }
  await wall.page.reload();
  await verdict().toContain(FACT);
});

test("what the model knew by itself is put down to the weights, and the work can be stopped", async () => {
  const idle = Array.from({ length: 14 }, (_, index) => `Shelf ${index} holds rye bread.`).join(" ");
  await askWhy(idle, "What is the capital of France?", "Paris");
  await wall.button("Stop measuring").click();
  const waiting = wall.page.locator('.why-piece[data-waiting="true"]');
  expect(await waiting.count()).toBeGreaterThan(0);
  await wall.button("Go on measuring").click();
  await verdict().toMatch(/^It came from the weights/);
  await expect.poll(() => waiting.count()).toBe(0);
});
