import { type ReactNode, useState } from "react";

interface Props {
  title: string;
  looking: string;
  tries: readonly (readonly [label: string, setUp: () => void])[];
  link: string;
  children: ReactNode;
}

/** What every lab has around it: what you are looking at, things to try, and its link. */
export function Lab({ title, looking, tries, link, children }: Props): ReactNode {
  const [copied, setCopied] = useState<string>();
  return (
    <>
      <div className="lab-head">
        <h2>{title}</h2>
        <p>
          <b>What you are looking at.</b> {looking}
        </p>
        <div className="row tries">
          <b>Try this</b>
          {tries.map(([label, setUp]) => (
            <button key={label} onClick={setUp}>
              {label}
            </button>
          ))}
          <a
            className="push small"
            href={link}
            onClick={(event) => {
              // Only a secure page may copy. Elsewhere it is a link like any other.
              if (!isSecureContext) return;
              event.preventDefault();
              void navigator.clipboard.writeText(link).then(() => setCopied(link));
            }}
          >
            {copied === link ? "Copied" : "Copy a link to this"}
          </a>
        </div>
      </div>
      {children}
    </>
  );
}

export function TextBox({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange: (text: string) => void;
}): ReactNode {
  return (
    <label className="text-box">
      <span className="small">{label}</span>
      <textarea
        dir="auto"
        rows={1}
        spellCheck={false}
        value={value}
        onChange={(event) => onChange(event.target.value)}
      />
    </label>
  );
}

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
