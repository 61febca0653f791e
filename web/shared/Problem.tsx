import type { ReactNode } from "react";

/** What went wrong, if anything did. */
export function Problem({ children }: { children: string | null | undefined }): ReactNode {
  return (
    children && (
      <p className="problem" role="alert">
        {children}
      </p>
    )
  );
}
