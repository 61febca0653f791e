import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { Segments } from "../shared/Segments";
import { look, type Looking, useLooking } from "../state/looking";

const OPTIONS = [
  [false, t`Dials as written`],
  [true, t`Dials now`],
] as const;

export function WhichDials(): ReactNode {
  const whatIf = useLooking((looking) => looking.whatIf);
  const options = [...OPTIONS, ...(typeof whatIf === "object" ? [[whatIf, whatIf.title] as const] : [])];
  return (
    <Segments<Looking["whatIf"]>
      label={t`Which dials`}
      options={options}
      value={whatIf}
      onChange={(chosen) => look({ whatIf: chosen })}
    />
  );
}
