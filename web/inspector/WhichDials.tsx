import type { ReactNode } from "react";

import { Segments } from "../shared/Segments";
import { useWall } from "../state/context";

const OPTIONS = [
  [false, "Dials as written"],
  [true, "Dials now"],
] as const;

export function WhichDials(): ReactNode {
  const { focus } = useWall();
  return (
    <Segments
      label="Which dials"
      options={OPTIONS}
      value={focus.whatIf}
      onChange={(whatIf) => focus.look({ whatIf })}
    />
  );
}
