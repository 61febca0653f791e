import { type ReactNode, useId } from "react";

/** A word that explains itself on hover, tap or focus. */
export function Term({ children, means }: { children: ReactNode; means: string }): ReactNode {
  const id = useId();
  return (
    <span className="term" tabIndex={0} aria-describedby={id}>
      {children}
      <span id={id} role="tooltip">
        {means}
      </span>
    </span>
  );
}
