import { SCREENS, type WallPage } from "./wall_page.ts";

/** It leaves the page at a projector's size. */
export async function expectToFitEveryScreen(wall: WallPage): Promise<void> {
  for (const screen of SCREENS.toReversed()) {
    await wall.page.setViewportSize(screen.viewport);
    await wall.expectToFit(screen);
  }
}
