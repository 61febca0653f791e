import type { ReactNode } from "react";

import { LinkContents } from "../shared/LinkContents";
import { Popup } from "../shared/Popup";
import { fieldsOf, fitsInALink } from "../state/address";
import { linkTo } from "../state/links";
import { useLooking } from "../state/looking";

interface Props {
  title: string;
  looking: string;
  tries: readonly (readonly [label: string, setUp: () => void])[];
  children: ReactNode;
}

function LabLink(): ReactNode {
  const fields = Object.entries(fieldsOf(useLooking()));
  const holds = fields.map(
    (field) => `${field[0]}: ${fitsInALink(field) ? field[1] : "left out, since it is too long"}`,
  );
  return <LinkContents link={linkTo(Object.fromEntries(fields.filter(fitsInALink)))} holds={holds} />;
}

/** What every lab has around it: what you are looking at, things to try, and its link. */
export function Lab({ title, looking, tries, children }: Props): ReactNode {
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
          <Popup name="Copy a link to this" className="plain link push">
            <LabLink />
          </Popup>
        </div>
      </div>
      {children}
    </>
  );
}
