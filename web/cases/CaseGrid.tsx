import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { type ReactNode, useState } from "react";

import { type CaseResult, type CaseRow, casesApi, type CaseTable, type CaseVersion } from "../api/cases";
import { inWords } from "../language/sentences";
import { EditText } from "../shared/EditText";
import { longOdds, shortName } from "../shared/format";
import { editsInWords } from "../shared/variants";
import { precisionName } from "../state/precisions";
import { onTable, openCell } from "./actions";

const CHANGES: CaseRow["changed"][] = ["verdict", "answer", "nothing"];

const hasFailed = ({ results }: CaseRow): number => Number(results.some((result) => result?.passed === false));

function Remove({ id, what }: { id: number; what: string }): ReactNode {
  return (
    <button
      className="plain"
      aria-label={t`Remove ${what}`}
      onClick={() => void onTable("remove", () => casesApi.change({ remove: [id] }))}
    >
      ×
    </button>
  );
}

function VersionHead({ version, number }: { version: CaseVersion; number: number }): ReactNode {
  const { id, system, model, precision, edits, passed, failed } = version;
  const variant = [shortName(model), precision && precisionName(precision), editsInWords(edits.summary)];
  return (
    <th scope="col">
      <div className="row">
        {t`Version ${number}`}
        <span className="push total">{passed + failed > 0 && t`${passed} of ${passed + failed} pass`}</span>
        <Remove id={id} what={t`version ${number}`} />
      </div>
      <p className="small clipped" dir="auto" title={system ?? undefined}>
        {system ? `“${system}”` : t`No system prompt`}
      </p>
      <p className="small">{variant.filter(Boolean).join(" · ")}</p>
    </th>
  );
}

function CaseHead({ row }: { row: CaseRow }): ReactNode {
  const [editing, setEditing] = useState(false);
  const { id, text, expected, system, changed } = row;
  const save = (typed: string): Promise<unknown> =>
    onTable("change a case", () => casesApi.change({ cases: [{ id, text, system, expected: typed }] }));
  return (
    <th scope="row">
      <div className="row">
        <span className="clipped" dir="auto" title={text}>
          {text}
        </span>
        <Remove id={id} what={t`the case ${text}`} />
      </div>
      {editing ? (
        <EditText
          label={t`Expected`}
          text={expected ?? ""}
          button={t`Save`}
          onSave={save}
          onDone={() => setEditing(false)}
        />
      ) : (
        <button className="bare small clipped" title={t`Click to change it`} onClick={() => setEditing(true)}>
          {changed === "verdict" && <mark>{t`changed`}</mark>}{" "}
          <Trans>
            Expected: <bdi>{expected ?? t`anything`}</bdi>
          </Trans>
        </button>
      )}
    </th>
  );
}

function Cell({ result, onOpen }: { result: CaseResult | null | undefined; onOpen: () => void }): ReactNode {
  if (!result) return <td className="quiet">{t`Not run`}</td>;
  const { text, cut, passed, logprob, error } = result;
  if (error) return <td className="problem">{inWords(error)}</td>;
  return (
    <td data-passed={passed}>
      <button className="bare" title={t`Open it in a new conversation, and see why`} onClick={onOpen}>
        <span className="clipped" dir="auto">
          {passed !== null && <b>{passed ? "✓ " : "✗ "}</b>}
          {text}
          {cut && "…"}
        </span>
        {logprob !== null && <span className="small">{t`The expected answer: ${longOdds(logprob / Math.LN10)}`}</span>}
      </button>
    </td>
  );
}

/** Rows whose versions disagree come first, and then those that fail. While it runs, the rows stay in place. */
export function CaseGrid({ table }: { table: CaseTable }): ReactNode {
  const rows = table.running
    ? table.cases
    : table.cases.toSorted(
        (a, b) => CHANGES.indexOf(a.changed) - CHANGES.indexOf(b.changed) || hasFailed(b) - hasFailed(a),
      );
  return (
    <div className="case-grid" tabIndex={0} role="group" aria-label={t`Cases by versions`}>
      <table>
        <thead>
          <tr>
            <th scope="col">{t`Case`}</th>
            {table.versions.map((version, index) => (
              <VersionHead key={version.id} version={version} number={index + 1} />
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.id}>
              <CaseHead row={row} />
              {table.versions.map((version, index) => (
                <Cell key={version.id} result={row.results[index]} onOpen={() => openCell(table, row, version)} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
