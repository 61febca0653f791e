import { keep, recall } from "../device/storage";

const KEY = "theme";
const { dataset } = document.documentElement;

export function restoreTheme(): void {
  const theme = recall("localStorage", KEY);
  if (theme) dataset.theme = theme;
}

export function switchTheme(): void {
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
  keep("localStorage", KEY, dataset.theme);
}
