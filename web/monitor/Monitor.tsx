import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import type { Readings } from "../api/monitor";
import { inWords } from "../language/sentences";
import { Chart, latestOf, type Series, topOf } from "./Chart";
import { eachCore, gpus, isRemote, memory, process, processor, served } from "./series";
import { SHOWN_MS, useReadings } from "./useReadings";

const EVERY_MS = 250;

function Charts({ all, readings, small = false }: { all: Series[]; readings: Readings; small?: boolean }): ReactNode {
  return (
    <div className={small ? "charts cores" : "charts"}>
      {all.map((series) => (
        <figure key={series.label}>
          <figcaption>
            {series.label} <b>{latestOf(series)}</b>{" "}
            {!small && <span className="small">{t`scale to ${series.show(topOf(series))}`}</span>}
          </figcaption>
          <Chart series={series} readings={readings} spanMs={SHOWN_MS} />
        </figure>
      ))}
    </div>
  );
}

function Sections({ readings }: { readings: Readings }): ReactNode {
  const { engine, host, machine } = readings;
  const last = machine.at(-1);
  const cards = last?.gpus.map(({ name }) => name) ?? [];
  const processes = [...process(readings, "seeit", "seeit"), ...process(readings, "engine", engine?.label ?? "")];
  return (
    <>
      <section>
        <h2>
          {t`This machine: ${host}`}{" "}
          <span className="small">
            {last && (cards.length > 0 ? cards.join(", ") : t`no GPU`)}
            {isRemote(readings) && t` · it only shows the wall`}
          </span>
        </h2>
        {last?.cores.length === 0 && <p className="quiet">{t`These readings are taken only on Linux.`}</p>}
        <Charts all={[processor(readings), memory(readings), ...gpus(readings), ...processes]} readings={readings} />
        <Charts all={eachCore(readings)} readings={readings} small />
      </section>
      {engine && (
        <section>
          <h2>
            {t`${engine.label}'s own figures`}{" "}
            <span className="small">
              {t`from ${engine.host}, ${isRemote(readings) ? t`another machine` : t`on this machine or through a tunnel`}`}
            </span>
          </h2>
          {engine.problem && <p className="problem">{inWords(engine.problem)}</p>}
          {!engine.problem && readings.served.length === 0 && <p className="quiet">{t`It has given none.`}</p>}
          <Charts all={served(readings)} readings={readings} />
        </section>
      )}
    </>
  );
}

/** The machine at work: effort jumps with every token, while memory stays flat. */
export function Monitor(): ReactNode {
  const { readings, lost } = useReadings(EVERY_MS);
  return (
    <main className="monitor">
      <header className="row">
        <h1>{t`Monitor`}</h1>
        <p className="quiet">{t`The last minute. Effort jumps while memory stays flat: the weights are only read.`}</p>
        <ul className="row push">
          <li className="doing-prefill">{t`Prefill`}</li>
          <li className="doing-answer">{t`Answer`}</li>
          <li className="doing-notes">{t`Taking notes`}</li>
        </ul>
        <a href="/">{t`The wall`}</a>
      </header>
      {readings && <Sections readings={readings} />}
      {!readings && !lost && <p role="status">{t`Reading…`}</p>}
      {lost && (
        <p
          className="problem lost"
          role="alert"
        >{t`No readings: seeit does not answer. The monitor keeps trying. If seeit has started again, open the link that it printed.`}</p>
      )}
    </main>
  );
}
