import type { ReactNode } from "react";

import type { ImportedFile } from "../api/roleplay";

/** What an import took from a file, and what it left. */
export function ImportReport({ file: { used, unused } }: { file: ImportedFile }): ReactNode {
  return (
    <dl className="import-report">
      <dt>Used</dt>
      <dd>{used.join(" · ") || "Nothing"}</dd>
      <dt>Not used</dt>
      <dd>
        {unused.length === 0 && "Nothing was left out."}
        {unused.map((what) => (
          <p key={what}>{what}</p>
        ))}
      </dd>
    </dl>
  );
}
