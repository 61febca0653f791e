import { t } from "@lingui/core/macro";

/** How finely the built-in engine holds the weights. A GGUF file goes by its own name, such as Q4_K_M. */
export const PRECISIONS = [
  ["int4", t`4-bit weights`],
  ["int8", t`8-bit weights`],
  ["stored", t`weights as stored`],
  ["full", t`32-bit weights`],
] as const;

export type Precision = (typeof PRECISIONS)[number][0];

export const precisionName = (precision: string): string =>
  PRECISIONS.find(([name]) => name === precision)?.[1] ?? precision;
