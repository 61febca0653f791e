import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { siteApi } from "../api/site";

/** A split model is chosen with all its parts. */
export function OpenGguf({ attempt }: { attempt: (work: Promise<unknown>) => Promise<unknown> }): ReactNode {
  return (
    <label className="file-button">
      {t`Open a GGUF file`}
      <input
        className="for-readers"
        type="file"
        multiple
        onChange={({ target }) =>
          void attempt(siteApi.openFiles([...(target.files ?? [])])).then(() => (target.value = ""))
        }
      />
    </label>
  );
}
