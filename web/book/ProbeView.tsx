import "./probe.css";

import { t } from "@lingui/core/macro";
import { type ReactNode, useState } from "react";

import { bookApi } from "../api/book";
import { inWords } from "../language/sentences";
import { count } from "../shared/format";
import { once } from "../state/once";
import { attempt } from "../state/problem";
import { useFeed, useModel } from "../state/server";
import { ProbeChart } from "./ProbeChart";

const USUAL_FACT = "The password for the garden gate is walnut.";
const USUAL_LONGEST = 2048;

function lengthsUpTo(context: number): number[] {
  const lengths = [];
  for (let length = 512; length < context; length *= 2) lengths.push(length);
  return [...lengths, context];
}

/** Size is not coherency: does the model still find a fact as its book grows? */
export function ProbeView(): ReactNode {
  const model = useModel();
  const probe = useFeed((feed) => (feed.probe?.identity === model.identity ? feed.probe : undefined));
  const [fact, setFact] = useState(probe?.fact ?? USUAL_FACT);
  const [longest, setLongest] = useState(probe?.longest ?? Math.min(USUAL_LONGEST, model.context));
  const running = probe && !probe.finished;
  return (
    <section className="probe" aria-label={t`Recall probe`}>
      <p>{t`Fitting is not remembering. The probe plants a fact in ever longer books of filler, and measures the odds that the model gives its last word.`}</p>
      <form
        className="row"
        onSubmit={(event) => {
          event.preventDefault();
          void once("probe", () => attempt(running ? bookApi.stopProbe() : bookApi.probe(fact, longest)));
        }}
      >
        <input aria-label={t`The fact`} dir="auto" value={fact} onChange={(event) => setFact(event.target.value)} />
        <select
          aria-label={t`The longest book`}
          value={longest}
          onChange={(event) => setLongest(Number(event.target.value))}
        >
          {lengthsUpTo(model.context).map((length) => (
            <option key={length} value={length}>{t`up to ${count(length)} tokens`}</option>
          ))}
        </select>
        <button className="main">{running ? t`Stop the probe` : t`Run the probe`}</button>
      </form>
      {probe && (
        <>
          <p className="row small probe-progress">
            <progress aria-label={t`The probe's progress`} value={probe.progress} />
            {(probe.error && inWords(probe.error)) ??
              (running ? t`Reading…` : probe.progress > 0.999 ? t`Done.` : t`Stopped.`)}
          </p>
          <ProbeChart probe={probe} />
        </>
      )}
    </section>
  );
}
