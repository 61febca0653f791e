const KEY = "theme";
const { dataset } = document.documentElement;

/** A browser that keeps no data for sites throws here, and then the theme lasts until a reload. */
function withStorage(act: (storage: Storage) => void): void {
  try {
    act(localStorage);
  } catch {
    return;
  }
}

export function restoreTheme(): void {
  withStorage((storage) => {
    const theme = storage.getItem(KEY);
    if (theme) dataset.theme = theme;
  });
}

export function switchTheme(): void {
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  const theme = dark ? "light" : "dark";
  dataset.theme = theme;
  withStorage((storage) => storage.setItem(KEY, theme));
}
