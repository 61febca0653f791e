import type { ReactNode } from "react";

/** A bar with its name and its figure. `share` is of the full width. */
export function Bar({ label, share, children }: { label: ReactNode; share: number; children: ReactNode }): ReactNode {
  return (
    <li className="lab-bar">
      <span>{label}</span>
      <span className="track">
        <span style={{ width: `${100 * Math.min(1, share || 0)}%` }} />
      </span>
      <b>{children}</b>
    </li>
  );
}
