import "@fontsource-variable/atkinson-hyperlegible-next";
import "./shared/theme.css";
import "./shared/controls.css";
import "./shared/page.css";

import type { ComponentType } from "react";

import { startLanguage } from "./language/language";
import { render } from "./language/render";
import { restoreTheme } from "./shared/theme";
import { isTooOld, TooOld } from "./shared/TooOld";

// Each page is fetched on its own, so that a room's phones do not download the whole wall.
async function pageFor(path: string): Promise<ComponentType> {
  // A phone in the room needs less of its browser than the wall does.
  if (path === "/room/") return (await import("./room/Audience")).Audience;
  if (isTooOld()) return TooOld;
  if (path === "/monitor/") return (await import("./monitor/Monitor")).Monitor;
  return (await import("./App")).App;
}

restoreTheme();
void startLanguage()
  .then(() => pageFor(location.pathname))
  .then((Page) => render(<Page />));
