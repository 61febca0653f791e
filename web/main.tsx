import "@fontsource-variable/atkinson-hyperlegible-next";
import "./shared/theme.css";
import "./shared/controls.css";

import { StrictMode } from "react";
import { createRoot } from "react-dom/client";

import { App } from "./App";

const root = document.getElementById("root");
if (root) {
  createRoot(root).render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
}
