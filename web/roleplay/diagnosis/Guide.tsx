import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import type { Dials } from "../../api/types";
import { askAll } from "../../compare/useComparison";
import { describeDials } from "../../dials/describe";
import type { Answer } from "../../state/feed";
import { goTo } from "../../state/looking";
import { useShown } from "../../state/server";
import { useSetup } from "../../state/setup";
import { dialTable } from "../../state/tables";
import { SYMPTOMS } from "./symptoms";

async function compare(answer: Answer, before: Dials, after: Dials): Promise<void> {
  if (await askAll(answer.question, [{ dials: before }, { dials: after }], answer)) goTo("compare");
}

/** From a symptom to the dial to try. */
export function Guide(): ReactNode {
  const table = dialTable();
  const last = useShown();
  const now = useSetup((setup) => setup.dials);
  const dials = last?.origin?.from === "client" ? { ...table.defaults, ...last.dials } : now;
  return (
    <section className="card guide" aria-label={t`From a symptom to a dial`}>
      <h3>{t`From a symptom to a dial`}</h3>
      {SYMPTOMS.map(({ name, cause, remedy, change }) => (
        <div key={name}>
          <div className="row">
            <b>{name}</b>
            {last && (
              <button
                className="push"
                aria-label={t`Compare a remedy for: ${name}`}
                title={describeDials({ ...dials, ...change(dials) }, table).join(" · ")}
                onClick={() => void compare(last, dials, { ...dials, ...change(dials) })}
              >{t`Compare`}</button>
            )}
          </div>
          <p>
            <span className="quiet">{cause}</span> {remedy}
          </p>
        </div>
      ))}
      {last && (
        <p className="small">{t`Compare writes the last answer again, with and without the change, on the same dice. Your chat stays as it is.`}</p>
      )}
    </section>
  );
}
