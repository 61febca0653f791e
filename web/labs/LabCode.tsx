import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import type { Stretch } from "../../scripts/lab-code";
import { asWritten } from "../language/sentences";
import { Fold } from "../shared/Fold";

/** The build takes these from the C++ source, and puts them in this name's place. */
declare const LAB_CODE: Stretch[];

/** Splits code so that every second piece is a comment. */
const COMMENTS = /((?<=^|\s)\/\/ .*)/;

/** The code behind a lab, folded. */
export function LabCode({ number }: { number: number }): ReactNode {
  const stretches = LAB_CODE.filter(({ lab }) => lab === number);
  if (stretches.length === 0) return null;
  return (
    <Fold name="code" title={t`The code behind it`} className="lab-code">
      {stretches.map(({ title, file, code }, index) => (
        <section key={index} className="card">
          <h3>
            {asWritten(title)} <span className="small">{file}</span>
          </h3>
          <pre tabIndex={0} role="group" aria-label={asWritten(title)}>
            {code.split(COMMENTS).map((piece, place) => (
              <span key={place} className={place % 2 === 1 ? "quiet" : undefined}>
                {piece}
              </span>
            ))}
          </pre>
        </section>
      ))}
    </Fold>
  );
}
