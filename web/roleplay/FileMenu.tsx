import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { type ImportedFile, roleplayApi } from "../api/roleplay";
import { Problem } from "../shared/Problem";
import { useCollection } from "../state/lists";
import { ImportReport } from "./ImportReport";

/** A fold with what was used of a file, its original, and the way to delete it. */
export function FileMenu({ file }: { file: ImportedFile }): ReactNode {
  const collection = useCollection();
  return (
    <details className="file-menu">
      <summary className="small">{t`The file`}</summary>
      <Problem>{file.problem}</Problem>
      <Problem>{collection.error}</Problem>
      <ImportReport file={file} />
      <div className="row">
        <button onClick={() => void collection.attempt(roleplayApi.original(file))}>{t`Download the original`}</button>
        {file.file_name && (
          <button
            onClick={() =>
              confirm(t`Delete the file “${file.name}” for good?`) &&
              void collection.attempt(roleplayApi.remove(file.id))
            }
          >{t`Delete`}</button>
        )}
      </div>
    </details>
  );
}
