import type { ReactNode } from "react";

import { CopyLink } from "../shared/CopyLink";

interface Props {
  title: string;
  looking: string;
  tries: readonly (readonly [label: string, setUp: () => void])[];
  link: string;
  children: ReactNode;
}

/** What every lab has around it: what you are looking at, things to try, and its link. */
export function Lab({ title, looking, tries, link, children }: Props): ReactNode {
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
          <CopyLink className="push small" link={link}>
            Copy a link to this
          </CopyLink>
        </div>
      </div>
      {children}
    </>
  );
}
