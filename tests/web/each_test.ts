import { afterAll, afterEach, beforeAll, beforeEach, expect } from "vitest";

import { type LiveWall, startWall } from "./live_wall.ts";
import { WallPage } from "./wall_page.ts";

/** Starts one program for a file's tests, and hands each test a new tab on a new conversation with the usual set-up. */
export function wallForEachTest(
  flags: string[],
  take: (wall: WallPage, live: LiveWall) => void,
  environment: Record<string, string> = {},
): void {
  let live: LiveWall;
  let wall: WallPage;
  beforeAll(async () => {
    live = await startWall(flags, environment);
    const first = await live.open();
    await first.locator(".model-name").waitFor({ timeout: 500_000 });
    await first.close();
  });
  afterAll(() => live.close());
  beforeEach(async () => {
    wall = new WallPage(await live.open());
    await wall.reset();
    take(wall, live);
  });
  afterEach(async () => {
    await wall.page.close();
    expect(wall.errors).toEqual([]);
  });
}
