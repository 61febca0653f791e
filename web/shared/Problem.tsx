import type { ReactNode } from "react";

import { inWords } from "../language/sentences";

/** What went wrong, if anything did. */
export function Problem({ children }: { children: string | null | undefined }): ReactNode {
  return (
    children && (
      <p className="problem" role="alert">
        {inWords(children)}
      </p>
    )
  );
}
