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
        <p>{looking}</p>
        <div className="row tries">
          <span className="quiet">Try</span>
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
