import "@fontsource-variable/atkinson-hyperlegible-next";
import "./shared/theme.css";
import "./shared/controls.css";
import "./shared/page.css";

import { type ComponentType, StrictMode } from "react";
import { createRoot } from "react-dom/client";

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
void pageFor(location.pathname).then((Page) => {
  const root = document.getElementById("root");
  if (!root) return;
  createRoot(root).render(
    <StrictMode>
      <Page />
    </StrictMode>,
  );
});
