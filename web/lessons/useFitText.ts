import { type RefObject, useLayoutEffect, useRef } from "react";

// From the best look to the tightest. Many short lines, as in a poem, run on before the type gets small.
const LOOKS = [
  ...[1, 0.9, 0.8].map((size) => ({ size, runsOn: false })),
  ...[1, 0.9, 0.8, 0.7, 0.62, 0.55].map((size) => ({ size, runsOn: true })),
];

function fit(box: HTMLElement): void {
  for (const { size, runsOn } of LOOKS) {
    box.style.setProperty("--fit", String(size));
    box.toggleAttribute("data-runs-on", runsOn);
    if (box.scrollHeight <= box.clientHeight) break;
  }
  box.scrollTop = 0;
}

/**
 * A clicker cannot scroll. So a box follows its text while that is being written, and then sets `--fit` to the largest
 * share of the type's size at which all of it shows. `content` names what is in the box.
 */
export function useFitText(content: string, writing: boolean): RefObject<HTMLDivElement | null> {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = box.current;
    if (!element) return undefined;
    if (writing) return void (element.scrollTop = element.scrollHeight);
    fit(element);
    const sizes = new ResizeObserver(() => fit(element));
    sizes.observe(element);
    return () => sizes.disconnect();
  }, [content, writing]);
  return box;
}
