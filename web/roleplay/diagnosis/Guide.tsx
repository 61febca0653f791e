import type { ReactNode } from "react";

import { describeDials } from "../../dials/describe";
import { useDialTable, useShown } from "../../state/server";
import { useSetup } from "../../state/setup";
import { SYMPTOMS } from "./symptoms";
import type { Diagnosing } from "./useDiagnosis";

/** From a symptom to the dial to try. */
export function Guide({ compare }: Pick<Diagnosing, "compare">): ReactNode {
  const table = useDialTable();
  const last = useShown();
  const now = useSetup((setup) => setup.dials);
  const dials = last?.origin?.from === "client" ? { ...table.defaults, ...last.dials } : now;
  return (
    <section className="card guide" aria-label="From a symptom to a dial">
      <h3>From a symptom to a dial</h3>
      {SYMPTOMS.map(({ name, cause, remedy, change }) => (
        <div key={name}>
          <div className="row">
            <b>{name}</b>
            <button
              className="push"
              aria-label={`Compare a remedy for: ${name}`}
              title={describeDials({ ...dials, ...change(dials) }, table).join(" · ")}
              disabled={!last}
              onClick={() => compare(dials, { ...dials, ...change(dials) })}
            >
              Compare
            </button>
          </div>
          <p>
            <span className="quiet">{cause}</span> {remedy}
          </p>
        </div>
      ))}
      <p className="small">Compare writes the last answer again, with and without the change, on the same dice.</p>
    </section>
  );
}
