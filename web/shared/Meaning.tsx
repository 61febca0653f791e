import type { ReactNode } from "react";

import { meaningOf } from "../language/sentences";

/** A small model needs a lesson's prompts in English. In another language, this says what one means. */
export function Meaning({ of }: { of: string }): ReactNode {
  const meaning = meaningOf(of);
  return meaning !== undefined && meaning !== of && <span className="meaning">{meaning}</span>;
}
