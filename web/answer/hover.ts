// The panel turns to a token only where the pointer comes to rest. So the way from a token to its guesses can cross
// other tokens, and the list stays as it was.
const REST_MS = 40;
const REST_TOWARDS_PANEL_MS = 160;
const REST_OUTSIDE_MS = 500;

let timer: number | undefined;
let lastX = 0;
let outside: AbortController | undefined;

export function cancelHover(): void {
  clearTimeout(timer);
  outside?.abort();
}

/** The pointer has moved within an answer. `hover` runs if it stays there. */
export function movedInAnswer(x: number, hover: (() => void) | undefined): void {
  cancelHover();
  if (hover) timer = window.setTimeout(hover, x >= lastX ? REST_TOWARDS_PANEL_MS : REST_MS);
  lastX = x;
}

/** The pointer has left an answer. `release` runs once it rests anywhere but in the panel. */
export function leftAnswer(release: () => void): void {
  cancelHover();
  const wait = ({ target }: { target: EventTarget | null }): void => {
    clearTimeout(timer);
    if (target instanceof Element && target.closest(".panel, .in-hand")) return;
    timer = window.setTimeout(() => {
      cancelHover();
      release();
    }, REST_OUTSIDE_MS);
  };
  outside = new AbortController();
  document.addEventListener("pointermove", wait, { signal: outside.signal, capture: true });
  wait({ target: null });
}
