import { t } from "@lingui/core/macro";

/** The one scale for how sure the model was. theme.css gives each band its colour and its underline. */
export const BANDS = [
  { name: "sure", least: 0.75, label: "75%+" },
  { name: "likely", least: 0.4, label: "40–75%" },
  { name: "unsure", least: 0.1, label: "10–40%" },
  { name: "long-shot", least: 0, label: t`under 10%` },
] as const;

export type Band = (typeof BANDS)[number]["name"];

export function bandOf(p: number | null): Band | "unknown" {
  if (p === null) return "unknown";
  return BANDS.find((band) => p >= band.least)?.name ?? "long-shot";
}
