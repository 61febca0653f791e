// The page's frames while lab 6 trains, and how long its run takes.
import { startWall } from "../tests/web/live_wall.ts";
import { describeFrames, frameTimes } from "./frame_times.ts";

const SECONDS = 12;

const wall = await startWall(["--no-model"]);
try {
  const page = await wall.open(undefined, `${wall.link}#lab=train`);
  await page.locator(".knobs").waitFor();
  await page.getByRole("button", { name: "Train", exact: true }).click();
  const start = performance.now();
  const times = await frameTimes(page, SECONDS);
  await page.getByText("frozen").waitFor();
  console.log(`Lab 6 trains for ${((performance.now() - start) / 1000).toFixed(0)} s. ${describeFrames(times)}`);
} finally {
  await wall.close();
}
