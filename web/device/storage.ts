// What the browser keeps for the page. It may refuse, or be full, and then a value lasts until a reload.
type Area = "localStorage" | "sessionStorage";

export function recall(area: Area, key: string): string {
  try {
    return window[area].getItem(key) ?? "";
  } catch {
    return "";
  }
}

/** An empty value is forgotten. */
export function keep(area: Area, key: string, value: string): void {
  try {
    // If the new value does not fit, the old one must not come back in its place.
    window[area].removeItem(key);
    if (value) window[area].setItem(key, value);
  } catch {
    return;
  }
}
