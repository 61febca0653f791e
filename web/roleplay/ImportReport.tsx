import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import type { ImportedFile } from "../api/roleplay";
import { inWords } from "../language/sentences";

/** What an import took from a file, and what it left. */
export function ImportReport({ file: { used, unused } }: { file: ImportedFile }): ReactNode {
  return (
    <dl className="import-report">
      <dt>{t`Used`}</dt>
      <dd>{used.map(inWords).join(" · ") || t`Nothing`}</dd>
      <dt>{t`Not used`}</dt>
      <dd>
        {unused.length === 0 && t`Nothing was left out.`}
        {unused.map((what) => (
          <p key={what}>{inWords(what)}</p>
        ))}
      </dd>
    </dl>
  );
}
