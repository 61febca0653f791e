import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { SaveLabFinding } from "./labFinding";

interface Props {
  title: string;
  looking: string;
  tries: readonly (readonly [label: string, setUp: () => void])[];
  children: ReactNode;
}

/** What every lab has around it: what you are looking at, things to try, and the way to keep its result. */
export function Lab({ title, looking, tries, children }: Props): ReactNode {
  return (
    <>
      <div className="lab-head">
        <h2>{title}</h2>
        <p>{looking}</p>
        <div className="row tries">
          <span className="quiet">{t`Try`}</span>
          {tries.map(([label, setUp]) => (
            <button key={label} onClick={setUp}>
              {label}
            </button>
          ))}
          <SaveLabFinding title={title} />
        </div>
      </div>
      {children}
    </>
  );
}
