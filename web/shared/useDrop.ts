import { useEffect, useEffectEvent, useState } from "react";

import { takeReports } from "../state/droppedReports";

type Take = (files: File[]) => void;

// The part that was shown last gets the files, so that a lab's own use of them wins over the wall's.
const takers: Take[] = [];

/** Takes files that are dropped anywhere on the page. Gives whether some are being dragged over it. */
export function useDrop(onFiles: Take, first = true): boolean {
  const [over, setOver] = useState(false);
  const latest = useEffectEvent(onFiles);
  useEffect(() => {
    const take: Take = (files) => {
      const others = takeReports(files);
      if (others.length > 0) latest(others);
    };
    takers[first ? "unshift" : "push"](take);
    const listen = (event: DragEvent): void => {
      if (takers[0] !== take || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(event.type === "dragover");
      if (event.type === "drop") take([...event.dataTransfer.files]);
    };
    const done = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const)
      window.addEventListener(type, listen, { signal: done.signal });
    return () => {
      done.abort();
      takers.splice(takers.indexOf(take), 1);
    };
  }, [first]);
  return over;
}
