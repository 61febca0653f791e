// How the page names the variant that wrote an answer: its model, its precision and its weights' fingerprint.
import { t } from "@lingui/core/macro";

import type { Schemas } from "../api/transport";
import { inWords } from "../language/sentences";
import { shortName } from "./format";
import { precisionName } from "../state/precisions";

type Variant = Pick<Schemas["Model"], "name" | "precision" | "revision"> & {
  fingerprint?: string | null;
  edits?: { summary: string };
};

const mark = ({ fingerprint }: Variant): string => (fingerprint ? t` (fingerprint ${fingerprint.slice(0, 6)})` : "");
const atPrecision = ({ precision }: Variant): string =>
  precision === "served" ? t` on a server` : precision ? t` with ${precisionName(precision)}` : "";

/** The server's summary of some edits, such as "head 9.6 off, the sea × 1". */
export const editsInWords = (summary: string): string => summary.split(", ").map(inWords).join(", ");

/** All that tells a variant from any other: "model with 8-bit weights (fingerprint 3fa2c1)". */
export const fullName = (variant: Variant): string =>
  variant.name + atPrecision(variant) + (variant.precision === "served" ? "" : mark(variant));

/** The shortest name that tells a variant from the others. */
export function nameAmong(variant: Variant, others: readonly Variant[]): string {
  const { edits, ...plain } = variant;
  if (edits) return `${nameAmong(plain, others)}, ${editsInWords(edits.summary)}`;
  const namesakes = others.filter(({ name }) => shortName(name) === shortName(variant.name));
  const differsIn = (field: keyof typeof plain): boolean =>
    namesakes.some((other) => (other[field] ?? null) !== (variant[field] ?? null));
  if (differsIn("name")) return variant.name;
  if (differsIn("precision")) return shortName(variant.name) + atPrecision(variant);
  if (differsIn("revision")) return `${shortName(variant.name)} (${variant.revision?.slice(0, 20) ?? t`no revision`})`;
  return shortName(variant.name) + (differsIn("fingerprint") ? mark(variant) : "");
}

/** Every score of a position is at hand, with no trip to a server. */
export const hasCheapScores = (engine: Schemas["Engine"]): boolean =>
  engine.abilities.includes("every_score") && !engine.scores_on_request;
