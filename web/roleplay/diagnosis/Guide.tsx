import type { ReactNode } from "react";

import { describeDials } from "../../dials/describe";
import { useWall } from "../../state/context";
import { SYMPTOMS } from "./symptoms";
import type { Diagnosing } from "./useDiagnosis";

/** From a symptom to the dial to try. */
export function Guide({ compare }: Pick<Diagnosing, "compare">): ReactNode {
  const { table, choices, focus } = useWall();
  const dials = focus.last?.origin?.from === "client" ? { ...table.defaults, ...focus.last.dials } : choices.dials;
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
              disabled={!focus.last}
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
