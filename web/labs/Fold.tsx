import type { ReactNode } from "react";

interface Props {
  title: ReactNode;
  className?: string;
  /** Without these, it starts shut and keeps its own state. */
  open?: boolean;
  onToggle?: (open: boolean) => void;
  children: ReactNode;
}

/** A part of a lab that is folded away. It scrolls into view as it opens, since it may lie below the screen's edge. */
export function Fold({ title, className = "", open, onToggle, children }: Props): ReactNode {
  return (
    <details
      className={`lab-fold ${className}`}
      open={open}
      onToggle={({ target, currentTarget }) => {
        // React also brings the toggles of the folds inside this one.
        if (target !== currentTarget) return;
        onToggle?.(currentTarget.open);
        if (currentTarget.open) currentTarget.scrollIntoView({ block: "nearest" });
      }}
    >
      <summary>{title}</summary>
      <div className="stack">{children}</div>
    </details>
  );
}
