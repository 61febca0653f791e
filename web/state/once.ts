const underWay = new Set<string>();
let lastClickActed = false;

/**
 * The second click of a double click comes after a quick act has ended, and often lands on a control that the act
 * has just put under the pointer. So it is dropped wherever it lands.
 */
function dropSecondClick(event: MouseEvent): void {
  if (event.detail === 1) lastClickActed = false;
  if (event.detail <= 1 || !lastClickActed) return;
  event.stopPropagation();
  event.preventDefault();
}

/** Does an act that must not happen twice. While one of this name is under way, it does nothing and gives undefined. */
export async function once<Result>(name: string, act: () => Promise<Result>): Promise<Result | undefined> {
  window.addEventListener("click", dropSecondClick, { capture: true });
  lastClickActed = true;
  if (underWay.has(name)) return undefined;
  underWay.add(name);
  try {
    return await act();
  } finally {
    underWay.delete(name);
  }
}
