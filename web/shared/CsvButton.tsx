import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { type Table, whyApi } from "../api/why";
import { useAttempt } from "../state/useAttempt";
import { once } from "../state/once";
import { Problem } from "./Problem";

const NAMES = {
  why: t`why`,
  diff: t`diff`,
  parts: t`parts`,
  patch: t`patch`,
  samples: t`samples`,
  tokens: t`tokens`,
  reading: t`reading`,
  cases: t`cases`,
  class: t`class`,
};

interface Props<Row> {
  /** The file's name. */
  name: keyof typeof NAMES;
  rows: readonly Row[];
  columns: readonly (keyof Row & string)[];
}

/** Saves some fields of each row as a table for a spreadsheet. */
export function CsvButton<Row>({ name, rows, columns }: Props<Row>): ReactNode {
  const { attempt, error } = useAttempt();
  const table = (): Table => [[...columns], ...rows.map((row) => columns.map((column) => row[column]))] as Table;
  return (
    <>
      <button
        className="plain small push"
        aria-label={t`Save ${NAMES[name]} as CSV`}
        onClick={() => void once("save a table", () => attempt(whyApi.saveCsv(name, table())))}
      >
        CSV
      </button>
      <Problem>{error}</Problem>
    </>
  );
}
