import { t } from "@lingui/core/macro";

import type { DialTable } from "../api/types";
import { exact } from "../shared/format";
import type { Question } from "../state/links";

/** All that a question's link holds, in words, for the one who copies it and the one who opens it. */
export function contentsOf(question: Question, table: DialTable | undefined): string[] {
  const { ask, dials = {}, seed, system, raw, thinking, model, after = [], answer, open } = question;
  const labelOf = (name: string): string => table?.dials.find((dial) => dial.name === name)?.label ?? name;
  return [
    t`The question “${ask}”`,
    ...after.map(([question, answer]) => t`Before it: “${question}” and the answer “${answer}”`),
    answer !== undefined && t`The answer “${answer}”`,
    system !== undefined && (system ? t`The system prompt “${system}”` : t`No system prompt`),
    raw && t`Chat template off`,
    thinking && t`Think first`,
    ...Object.entries(dials).map(
      ([name, value]) => `${labelOf(name)} ${typeof value === "number" ? exact(value) : JSON.stringify(value)}`,
    ),
    seed !== undefined && t`seed ${seed}`,
    model && t`The model ${model}`,
    open && t`What to look at: ${[...new URLSearchParams(open)].map((field) => field.join(" ")).join(", ")}`,
  ].filter((line) => typeof line === "string" && line !== "") as string[];
}
