// A viewer's phone, for the browser tests.
import type { BrowserContextOptions } from "playwright-core";

import type { LiveWall } from "./live_wall.ts";
import { WallPage } from "./wall_page.ts";

export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true };

/** Opens the room's link as it is now, in a browser of its own. */
export async function joinRoom(live: LiveWall, wall: WallPage, screen: BrowserContextOptions = PHONE) {
  const phone = new WallPage(await live.open(screen, (await wall.call("room")).link));
  await phone.page.getByText(/^(Live|En directo|直播中)$/).waitFor();
  return phone;
}
