// Keeps the address in step with the browser's location, both ways.
import { navigate, useLocationProperty } from "wouter/use-browser-location";

import { type Address, fieldsOf, fitsInALink, formatAddress } from "./address";

// Browsers refuse very many changes of address in a row, as a held arrow key would make. So a burst is written at
// once, and further changes at intervals.
const BETWEEN_WRITES_MS = 400;
const BURST = 20;

let writing: number | undefined;
let nextWrite = -Infinity;
// What was last read or written. Any other hash was brought by Back, Forward or a link.
let knownHash = location.hash;
let knownAddress = "";

/** A value that is too long for the location is kept with the history's entry, which also outlives a reload. */
export function readLocation(): string {
  knownHash = location.hash;
  knownAddress = typeof history.state === "string" ? history.state : knownHash.slice(1);
  return knownAddress;
}

export const hasMoved = (): boolean => location.hash !== knownHash;

/** With `replace`, Back does not return to the address before. */
export function writeLocation(address: Address, replace: boolean): void {
  clearTimeout(writing);
  const whole = formatAddress(address);
  if (whole === knownAddress || (replace && hasMoved())) return;
  const short = String(new URLSearchParams(Object.entries(fieldsOf(address)).filter(fitsInALink)));
  knownAddress = whole;
  knownHash = short && `#${short}`;
  nextWrite = Math.max(nextWrite, performance.now() - BURST * BETWEEN_WRITES_MS) + BETWEEN_WRITES_MS;
  navigate(location.pathname + location.search + knownHash, { replace, state: short === whole ? null : whole });
}

export function writeLocationSoon(address: Address): void {
  clearTimeout(writing);
  const wait = nextWrite - performance.now();
  if (wait <= 0) writeLocation(address, true);
  else writing = window.setTimeout(() => writeLocation(address, true), wait);
}

export const useLocationHash = (): string => useLocationProperty(() => location.hash);
