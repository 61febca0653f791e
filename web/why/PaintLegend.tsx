import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

/** What the paint means, and what an underline does. */
export function PaintLegend({ underlined }: { underlined: string }): ReactNode {
  return (
    <>
      <span className="why-piece" data-way="helps" data-marked>{t`likelier`}</span>
      <span className="why-piece" data-way="hinders" data-marked>{t`less likely`}</span>
      <span className="why-piece" data-suffices>
        {underlined}
      </span>
    </>
  );
}
