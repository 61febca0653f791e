// Lab 6.
import { expect, test } from "vitest";

import { DOUBLE } from "./browser.ts";
import { wallForEachTest } from "./each_test.ts";
import { type LiveWall, sharingFlags, SMOL } from "./live_wall.ts";
import { joinRoom } from "./phone_page.ts";
import { expectToFitEveryScreen } from "./screens.ts";
import { overHttp } from "./over_http.ts";
import type { WallPage } from "./wall_page.ts";

const PATIENCE = { timeout: 120_000 };

let wall: WallPage;
let live: LiveWall;
wallForEachTest(["--model", SMOL, ...(await sharingFlags())], (opened, server) => ([wall, live] = [opened, server]));

const firstGuess = () => wall.text('[aria-label="Its guesses"] li:first-child .token-label');

async function goToStep(step: number): Promise<void> {
  await wall.page.getByLabel("The step").fill(String(step));
  await wall.settled();
}

test("it learns, can be paused, wound back and reloaded, and takes a step slowly", PATIENCE, async () => {
  await wall.goTo("labs", "train");
  const noise = await wall.text(".sample");
  await expectToFitEveryScreen(wall);
  await wall.button("Train").click(DOUBLE);
  await expect.poll(async () => Number(await wall.text(".step-number b"))).toBeGreaterThan(3);
  await wall.press("Pause");
  await goToStep(30);
  await wall.press("One step, slowly");
  for (let part = 2; part <= 5; ++part) await wall.press("Next part ›");
  expect(await wall.text(".slow-step li")).toMatch(/From .*% to .*%/);
  await expectToFitEveryScreen(wall);

  await goToStep(400);
  expect(await firstGuess()).toBe("·grass");
  await expectToFitEveryScreen(wall);
  await wall.page.getByLabel("How often the text is wrong").fill("90");
  await wall.settled();
  const sydney = async () => parseFloat((await wall.text('[aria-label="Familiar is not correct"] .figure')) ?? "");
  expect(await sydney()).toBeGreaterThan(80);
  await expect.poll(() => wall.page.url()).toContain("wrong=90");
  await wall.page.reload();
  expect(await sydney()).toBeGreaterThan(80);

  await wall.press("Nudges that are too big");
  expect(await wall.text('[aria-label="The loss"] h3')).toContain("blew up");
  await expectToFitEveryScreen(wall);
  await wall.page.evaluate(() => (location.hash = "lab=train"));
  await expect.poll(() => wall.text(".sample")).toBe(noise);
});

overHttp("a sentence from the room is learned once it is let in, and an empty text is refused", PATIENCE, async () => {
  const phone = await joinRoom(live, wall);
  await phone.call("audience/questions", { text: "The moon tastes of lemons." });
  await phone.page.close();
  await wall.goTo("labs", "train");
  await wall.page.getByText("Its text, and the learning rate").click();
  await wall.press("Show 1 sentence from the room");
  await wall.press("Let it in");
  await wall.button("Take out").waitFor();
  await wall.page.getByLabel("A start for it to go on from").fill("The moon tastes of");
  await goToStep(400);
  expect(await firstGuess()).toBe("·lemons");
  await wall.press("Take out");
  await wall.press("Your own");
  await wall.page.getByText("The text is empty").waitFor();
  await expectToFitEveryScreen(wall);
});

test("it is taught to answer, and then opens on the wall, where one can look inside", PATIENCE, async () => {
  await wall.goTo("labs", "train");
  await goToStep(400);
  expect(await wall.text(".reply")).not.toContain("Tokyo");
  await wall.press("Teach it to answer");
  expect(await wall.text(".reply b")).toBe("Tokyo.");
  await expectToFitEveryScreen(wall);
  await wall.button("Open it on the wall").dblclick();
  await wall.page.getByLabel("Your question").waitFor();
  expect(await wall.ask("What does the hen eat?")).toContain("corn.");
  expect(await wall.ask("What is the capital of Spain?")).toContain("Madrid");
  await wall.press("Inside");
  expect(await wall.texts(".station > b")).toContain("2 layers");
  await expectToFitEveryScreen(wall);
  await wall.openTab("Which words");
  await wall.page.locator(".finding:not(:empty)").waitFor();
});
