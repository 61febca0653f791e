import "./report.css";

import { t } from "@lingui/core/macro";
import { group } from "d3-array";
import type { ReactNode } from "react";

import { CsvButton } from "../shared/CsvButton";
import { plural, shortName } from "../shared/format";
import { Problem } from "../shared/Problem";
import { useDrop } from "../shared/useDrop";
import { addReports, useDroppedReports } from "../state/droppedReports";
import { loadModel } from "../state/loadModel";
import { once } from "../state/once";
import { useAttempt } from "../state/useAttempt";
import type { Check } from "./check";
import type { ReadFinding } from "./readReport";
import { type Handed, useClass } from "./useClass";

const CSV_COLUMNS = [
  "name",
  "file",
  "report",
  "finding",
  "predict",
  "prediction",
  "result",
  "explain",
  "words",
  "figures",
  "here",
] as const;
const VERDICTS: Partial<Record<Check["verdict"], string>> = {
  agrees: t`✓ The figures agree.`,
  differs: t`✗ The figures differ.`,
};

type Checks = ReadonlyMap<ReadFinding, Check>;

function Cell({ finding, check }: { finding: ReadFinding | undefined; check: Check | undefined }): ReactNode {
  if (!finding?.sentence && !finding?.prediction && !finding?.words && !finding?.picture)
    return <td className="quiet">{t`Not done`}</td>;
  const { prediction, sentence, words, picture, rerun } = finding;
  const line = (label: string, text: string): ReactNode =>
    text && (
      <p dir="auto">
        <span className="small">{label}</span> {text}
      </p>
    );
  return (
    <td data-verdict={check?.verdict}>
      {line(t`Predicted:`, prediction)}
      {line(t`Explained:`, words)}
      <details>
        <summary>{check ? (VERDICTS[check.verdict] ?? check.says) : t`Running it again…`}</summary>
        {line(t`In the report:`, sentence)}
        {check && VERDICTS[check.verdict] && <p dir="auto">{check.says}</p>}
        {picture && <img src={picture} alt={finding.title} loading="lazy" />}
        {rerun?.link && <a href={`#${rerun.link}`}>{t`Open it on the wall`}</a>}
      </details>
    </td>
  );
}

function Table({ title, reports, checks }: { title: string; reports: Handed[]; checks: Checks }): ReactNode {
  const byColumn = group(
    reports.flatMap(({ findings }) => findings),
    ({ column }) => column,
  );
  const place = (column: string): number => Number(column) + (column.startsWith("+") ? 1000 : 0);
  const columns = [...byColumn].toSorted(([a], [b]) => place(a) - place(b));
  return (
    <table>
      <caption dir="auto">{title}</caption>
      <thead>
        <tr>
          <th scope="col">{t`Name`}</th>
          {columns.map(([column, [first]]) => (
            <th key={column} scope="col" dir="auto">
              {first?.predict || first?.explain || first?.title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {reports.map(({ author, file, findings }, row) => (
          <tr key={row}>
            <th scope="row" dir="auto">
              {author} <span className="small">{file.name}</span>
            </th>
            {columns.map(([column]) => {
              const finding = findings.find((one) => one.column === column);
              return <Cell key={column} finding={finding} check={finding && checks.get(finding)} />;
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** The reports that were dropped: who answered what, and whose figures agree with this wall's. */
export function ClassView(): ReactNode {
  const { reports, problems, checks, busy } = useClass();
  const { attempt, error } = useAttempt();
  const dragging = useDrop(addReports);
  const all = reports.flatMap((report) =>
    report.findings.map((finding) => ({ report, finding, check: checks.get(finding) })),
  );
  const agreeing = all.filter(({ check }) => check?.verdict === "agrees").length;
  const lacking = new Set(
    all.flatMap(({ finding, check }) => (check?.verdict === "other_model" ? (finding.rerun?.model ?? []) : [])),
  );
  const lines = all.map(({ report, finding, check }) => ({
    ...finding,
    ...{
      name: report.author,
      file: report.file.name,
      report: report.title,
      finding: finding.title,
      result: finding.sentence,
    },
    ...{ figures: check?.verdict ?? "", here: check?.says ?? "" },
  }));
  return (
    <main className={dragging ? "page class dropping" : "page class"} aria-busy={busy}>
      <div className="row">
        <h2 role="status">
          {reports.length === 0
            ? t`Drop your class's reports here.`
            : t`${plural(reports.length, "report")}: the figures agree in ${agreeing} of ${plural(all.length, "finding")}.`}
        </h2>
        {[...lacking].map((name) => (
          <button
            key={name}
            className="main"
            title={name}
            onClick={() => void once("switch models", () => attempt(loadModel(name)))}
          >
            {t`Fetch or switch to ${shortName(name)}`}
          </button>
        ))}
        {reports.length > 0 && !busy && <CsvButton name="class" rows={lines} columns={CSV_COLUMNS} />}
        {reports.length + problems.length > 0 && (
          <button
            className="plain small"
            onClick={() => useDroppedReports.setState({ files: [] })}
          >{t`Remove all`}</button>
        )}
      </div>
      <p className="small">{t`Each finding runs again on this device. The reports are not stored or sent anywhere, so drop them again after a reload.`}</p>
      <div className="scrolls stack" tabIndex={0} role="group" aria-label={t`The reports`}>
        <Problem>{error}</Problem>
        {problems.map((problem, at) => (
          <Problem key={at}>{problem}</Problem>
        ))}
        {[...group(reports, ({ title }) => title)].map(([title, own]) => (
          <Table
            key={title}
            title={title}
            reports={own.toSorted((a, b) => a.author.localeCompare(b.author))}
            checks={checks}
          />
        ))}
      </div>
    </main>
  );
}
