import type { ReactNode } from "react";

import { Segments } from "../shared/Segments";
import { look, useLooking } from "../state/looking";

const OPTIONS = [
  [false, "Dials as written"],
  [true, "Dials now"],
] as const;

export function WhichDials(): ReactNode {
  const whatIf = useLooking((looking) => looking.whatIf);
  return <Segments label="Which dials" options={OPTIONS} value={whatIf} onChange={(now) => look({ whatIf: now })} />;
}
