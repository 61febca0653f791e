import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ReactNode } from "react";

/** Whoever publishes the site says where its source is. */
declare const SOURCE_URL: string;

export function GetTheProgram(): ReactNode {
  return (
    <p className="small">
      {t`Larger models, served engines, the room, the monitor and your own client need the program:`}{" "}
      {SOURCE_URL ? (
        <a href={SOURCE_URL} target="_blank" rel="noreferrer">{t`get it here`}</a>
      ) : (
        <Trans>
          type <code>make run</code> in See It Think's source
        </Trans>
      )}
      .
    </p>
  );
}
