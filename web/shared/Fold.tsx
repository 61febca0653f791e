import type { ReactNode } from "react";

import { changeDetails, useLooking } from "../state/looking";

interface Props {
  /** The address says under this name whether the fold is open. */
  name: string;
  title: ReactNode;
  className?: string;
  startsOpen?: boolean;
  children: ReactNode;
}

export function setFold(name: string, open: boolean): void {
  changeDetails((details) => ({ ...details, [`open_${name}`]: String(open) }));
}

export const useIsOpen = (name: string, startsOpen: boolean): boolean =>
  useLooking(({ details }) => details[`open_${name}`] ?? String(startsOpen)) === "true";

/** A part that is folded away. It scrolls into view as it opens, since it may lie below the screen's edge. */
export function Fold({ name, title, className = "", startsOpen = false, children }: Props): ReactNode {
  const open = useIsOpen(name, startsOpen);
  return (
    <details
      className={`fold ${className}`}
      open={open}
      onToggle={({ target, currentTarget }) => {
        // React also brings the toggles of the folds inside this one.
        if (target !== currentTarget) return;
        // A fold that starts open stays so, even once its reason has gone.
        if (currentTarget.open || open) setFold(name, currentTarget.open);
        if (currentTarget.open) currentTarget.scrollIntoView({ block: "nearest" });
      }}
    >
      <summary>{title}</summary>
      <div className="stack">{children}</div>
    </details>
  );
}
