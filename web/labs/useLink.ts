// A lab's state stands in the address, after the "#", so that a link restores it.
import { useEffect, useState, useSyncExternalStore } from "react";

export type LabState = Record<string, string | number | boolean | number[]>;

const BETWEEN_WRITES_MS = 400; // Browsers refuse very many changes of address in a row.
let lastWrite = -BETWEEN_WRITES_MS;
const lastLinks = new Map<string, string>();

function onHashChange(listener: () => void): () => void {
  window.addEventListener("hashchange", listener);
  return () => window.removeEventListener("hashchange", listener);
}

const linkedLab = (): string | null => new URLSearchParams(location.hash.slice(1)).get("lab");

let visits = 0;
onHashChange(() => ++visits);

/** The lab that the address names, and a number that changes whenever a link is followed. */
export function useLinkedLab(): [string | null, number] {
  const visit = useSyncExternalStore(onHashChange, () => visits);
  return [linkedLab(), visit];
}

/** Opens a lab as it was left, or with none the one that was open last. */
export function openLab(lab = [...lastLinks.keys()].at(-1) ?? "tokens"): void {
  location.hash = lastLinks.get(lab) ?? `lab=${lab}`;
}

export function leaveLabs(): void {
  if (location.hash) location.hash = "";
}

/** A value of the wrong kind, as in a link that was cut or edited, gives way to the usual one. */
function read<State extends LabState>(usual: State): State {
  const given = new URLSearchParams(location.hash.slice(1));
  const entries = Object.entries(usual).map(([name, fallback]): [string, unknown] => {
    const text = given.get(name);
    if (text === null || typeof fallback === "string") return [name, text ?? fallback];
    if (typeof fallback === "boolean") return [name, text === "true"];
    const numbers = text.split(",").filter(Boolean).map(Number);
    if (!numbers.every(Number.isFinite)) return [name, fallback];
    return [name, typeof fallback === "number" ? (numbers[0] ?? fallback) : numbers];
  });
  return Object.fromEntries(entries) as State;
}

export interface Linked<State> {
  state: State;
  set: (change: Partial<State>) => void;
  link: string;
}

export function useLink<State extends LabState>(lab: string, usual: State): Linked<State> {
  const [state, setState] = useState(() => read(usual));
  const changed = Object.entries(state).filter(([name, value]) => String(value) !== String(usual[name]));
  const hash = new URLSearchParams([["lab", lab], ...changed.map(([name, value]) => [name, String(value)])]).toString();
  useEffect(() => {
    lastLinks.delete(lab);
    lastLinks.set(lab, hash);
    const visit = visits;
    const write = (): void => {
      // The user may have gone elsewhere meanwhile, and must not be brought back.
      if (visit !== visits || linkedLab() === null || location.hash === `#${hash}`) return;
      lastWrite = performance.now();
      history.replaceState(null, "", `#${hash}`);
    };
    const timer = setTimeout(write, lastWrite + BETWEEN_WRITES_MS - performance.now());
    return () => clearTimeout(timer);
  }, [lab, hash]);
  return {
    state,
    set: (change) => setState((before) => ({ ...before, ...change })),
    link: `${location.origin}${location.pathname}#${hash}`,
  };
}
