// The class of 45 minutes. It downloads two more models, so it is no part of `make test`.
import { expect, onTestFinished, test } from "vitest";

import { LessonPage } from "../web/lesson_page.ts";
import { SMOL, startWall } from "../web/live_wall.ts";
import { SCREENS } from "../web/wall_page.ts";

test.for(SCREENS.slice(0, 2))("it is given by Page Down alone on $name", { timeout: 900_000 }, async (screen) => {
  const live = await startWall(["--model", SMOL]);
  onTestFinished(() => live.close());
  const wall = await LessonPage.open(live, screen);
  await wall.press("Present");
  const steps = await wall.play("How it works, and why it makes things up");
  expect(steps.filter(({ happened }) => happened.startsWith("Not as planned"))).toEqual([]);
  expect(steps.filter(({ happened }) => happened.startsWith("What happened"))).toHaveLength(4);
  expect(wall.errors).toEqual([]);
});
