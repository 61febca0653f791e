import { test } from "vitest";

import { ON_SITE } from "./live_wall.ts";

/** For a test that needs the program itself: it watches HTTP, restarts it, or uses its room or a second tab. */
export const overHttp = test.skipIf(ON_SITE);
