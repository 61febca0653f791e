import type { ReactNode } from "react";

import { type ImportedFile, roleplayApi } from "../api/roleplay";
import { Problem } from "../shared/Problem";
import { useCollection } from "../state/lists";
import { ImportReport } from "./ImportReport";
import { usePlay } from "./usePlay";

/** Folded away: what was used of a file, its original, and deleting it. */
export function FileMenu({ file }: { file: ImportedFile }): ReactNode {
  const collection = useCollection();
  const { play, change, switchLorebook } = usePlay();
  async function remove(): Promise<void> {
    await roleplayApi.remove(file.id);
    if (play.character === file.id) change({ character: null });
    if (play.prompts === file.id) change({ prompts: null });
    if (play.lorebooks.includes(file.id)) switchLorebook(file.id, false);
  }
  return (
    <details className="file-menu">
      <summary className="small">The file</summary>
      <Problem>{file.problem}</Problem>
      <ImportReport file={file} />
      <div className="row">
        <button onClick={() => void collection.attempt(roleplayApi.original(file))}>Download the original</button>
        {file.file_name && (
          <button
            onClick={() => confirm(`Delete the file “${file.name}” for good?`) && void collection.attempt(remove())}
          >
            Delete
          </button>
        )}
      </div>
    </details>
  );
}
