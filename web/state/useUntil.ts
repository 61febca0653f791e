import { useEffect, useRef } from "react";

/** Gives a function that waits until `value` passes a test, and gives that value. It looks after every drawing. */
export function useUntil<Value>(value: Value): (test: (value: Value) => boolean) => Promise<Value> {
  const latest = useRef(value);
  const waiting = useRef(new Set<() => void>());
  useEffect(() => {
    latest.current = value;
    for (const look of waiting.current) look();
  });
  return (test) =>
    new Promise((resolve) => {
      const look = (): void => {
        if (!test(latest.current)) return;
        waiting.current.delete(look);
        resolve(latest.current);
      };
      waiting.current.add(look);
      look();
    });
}
