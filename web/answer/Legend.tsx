import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { BANDS } from "../shared/sureness";
import { Term } from "../shared/Term";

export function Legend(): ReactNode {
  return (
    <p className="legend row small">
      <Term
        means={t`The odds that the model itself gave each token, before any dial. Sure means familiar, not true. A line above a token means that it was picked by hand.`}
      >{t`How sure`}</Term>
      {BANDS.map((band) => (
        <span key={band.name} className={`chip ${band.name}`}>
          {band.label}
        </span>
      ))}
    </p>
  );
}
