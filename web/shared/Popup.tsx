import { type ReactNode, useId, useState } from "react";

interface Props {
  name: string;
  /** For a name that is too short to explain itself. */
  label?: string;
  className?: string;
  /** A menu shuts when one of its buttons is pressed. */
  menu?: boolean;
  children: ReactNode;
}

/** A button that opens a small box above the page. The box's content is drawn only while it is open. */
export function Popup({ name, label, className = "plain", menu = false, children }: Props): ReactNode {
  const id = useId();
  const [open, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        aria-label={label}
        title={label}
        className={menu ? `${className} opens-menu` : className}
        popoverTarget={id}
      >
        {name}
      </button>
      <div
        id={id}
        className={menu ? "popup menu" : "popup"}
        popover="auto"
        onBeforeToggle={({ target, currentTarget, newState }) =>
          target === currentTarget && setOpen(newState === "open")
        }
        onClick={({ target, currentTarget }) => {
          const pressed = (target as Element).closest("button:not([popovertarget])");
          if (menu && pressed?.parentElement === currentTarget) currentTarget.hidePopover();
        }}
      >
        {open && children}
      </div>
    </>
  );
}
