import "./cases.css";

import { t } from "@lingui/core/macro";
import { type ReactNode, useState } from "react";

import { casesApi, type CaseTable } from "../api/cases";
import { WholeField } from "../dials/NumberField";
import { inWords } from "../language/sentences";
import { SaveFinding } from "../findings/SaveFinding";
import { CsvButton } from "../shared/CsvButton";
import { FileButton } from "../shared/FileButton";
import { count, plural } from "../shared/format";
import { Problem } from "../shared/Problem";
import { Segments } from "../shared/Segments";
import { TextBox } from "../shared/TextBox";
import { useDrop } from "../shared/useDrop";
import { useFeed } from "../state/server";
import { useReply } from "../state/useReply";
import { addCases, onTable, useOutcome } from "./actions";
import { AddVersion } from "./AddVersion";
import { CaseGrid } from "./CaseGrid";

const MATCHES = [
  ["contains", t`Contains`],
  ["equal", t`Equal`],
  ["regex", t`Regular expression`],
] as const;
const CSV_COLUMNS = [
  "prompt",
  "expected",
  "version",
  "model",
  "precision",
  "edits",
  "system",
  "text",
  "passed",
  "logprob",
  "error",
] as const;
const MOST_TOKENS = 1024;
const MOST_NOTES = 6;

const leftToRun = ({ cases }: CaseTable): number =>
  cases.flatMap(({ results }) => results).filter((result) => !result).length;

function verdictOf(table: CaseTable): string {
  const { cases, versions, running } = table;
  const left = leftToRun(table);
  if (cases.length === 0) return t`Change a prompt, and see whether your other cases still work.`;
  if (left > 0 || running)
    return running ? t`${plural(left, "answer")} left to write…` : t`${plural(left, "answer")} left to write.`;
  const [only] = versions;
  if (!only) return t`Add a version to run them on.`;
  if (versions.length === 1) return t`${count(only.passed)} of ${plural(only.passed + only.failed, "case")} pass.`;
  const changed = cases.filter(({ changed }) => changed === "verdict").length;
  return t`The versions disagree on ${count(changed)} of ${plural(cases.length, "case")}.`;
}

function AddCases({ onDone }: { onDone: () => void }): ReactNode {
  const [text, setText] = useState("");
  const add = async (source: Blob, name?: string): Promise<void> => void ((await addCases(source, name)) && onDone());
  return (
    <section className="card stack" aria-label={t`New cases`}>
      <TextBox
        label={t`Paste two columns from a spreadsheet: prompts, and expected answers. CSV and JSON Lines work too.`}
        value={text}
        onChange={setText}
      />
      <div className="row">
        <FileButton onFile={(file) => add(file, file.name)}>{t`Open a file`}</FileButton>
        <button
          className="main push"
          disabled={!text.trim()}
          onClick={() => void add(new Blob([text]))}
        >{t`Add these`}</button>
      </div>
    </section>
  );
}

function Controls({ table }: { table: CaseTable }): ReactNode {
  const { match, max_tokens, running, versions, cases } = table;
  const change = (body: Parameters<typeof casesApi.change>[0]): void =>
    void onTable(JSON.stringify(body), () => casesApi.change(body));
  const lines = cases.flatMap(({ text, expected, system, results }) =>
    versions.map((version, index) => ({
      ...version,
      ...{ text: "", passed: null, logprob: null, error: null, ...results[index] },
      prompt: text,
      expected,
      version: index + 1,
      system: system ?? version.system,
      edits: version.edits.summary,
    })),
  );
  const hasWork = leftToRun(table) > 0 || lines.some(({ error }) => error);
  return (
    <div className="row">
      {running ? (
        <button onClick={() => void onTable("stop the cases", casesApi.stop)}>{t`Stop`}</button>
      ) : (
        <button
          className="main"
          disabled={!hasWork}
          onClick={() => void onTable("run the cases", casesApi.run)}
        >{t`Run`}</button>
      )}
      <Segments
        label={t`When an answer passes`}
        options={MATCHES}
        value={match}
        onChange={(next) => change({ match: next })}
      />
      <span className="row small">
        {t`Length limit`}
        <WholeField
          label={t`Length limit`}
          value={max_tokens}
          min={1}
          max={MOST_TOKENS}
          onChange={(tokens) => tokens !== null && change({ max_tokens: tokens })}
        />
      </span>
      <CsvButton name="cases" rows={lines} columns={CSV_COLUMNS} />
      <button
        className="plain small"
        onClick={() =>
          confirm(t`Remove all ${plural(cases.length, "case")}?`) && change({ remove: cases.map(({ id }) => id) })
        }
      >{t`Remove all`}</button>
    </div>
  );
}

/** Many questions under several versions of a prompt or a model, at temperature 0. */
export function CasesView(): ReactNode {
  const {
    reply: table,
    error: unread,
    waiting,
  } = useReply(
    useFeed((feed) => feed.casesChanged),
    casesApi.table,
  );
  const { notes, error } = useOutcome();
  const [adding, setAdding] = useState<"cases" | "version">();
  useDrop((files) => files.forEach((file) => void addCases(file, file.name)));
  if (!table) return <Problem>{unread}</Problem>;
  const isEmpty = table.cases.length === 0;
  const done = (): void => setAdding(undefined);
  return (
    <main className="cases stack pictured" aria-busy={waiting}>
      <div className="row">
        <h2 role="status">{verdictOf(table)}</h2>
        {!isEmpty && (
          <span className="row push">
            <button
              aria-expanded={adding === "cases"}
              onClick={() => setAdding(adding === "cases" ? undefined : "cases")}
            >{t`Add cases`}</button>
            <button
              aria-expanded={adding === "version"}
              onClick={() => setAdding("version")}
            >{t`Add a version`}</button>
            <SaveFinding
              describe={() => Promise.resolve({ title: t`Cases`, subject: "", caption: t`Temperature 0 (greedy)` })}
            />
          </span>
        )}
      </div>
      {(isEmpty || adding === "cases") && <AddCases onDone={done} />}
      {adding === "version" && <AddVersion onDone={done} />}
      <Problem>{error ?? unread}</Problem>
      {notes.length > 0 && (
        <p className="small" role="status">
          {notes.slice(0, MOST_NOTES).map(inWords).join(" ")}{" "}
          {notes.length > MOST_NOTES && t`And ${count(notes.length - MOST_NOTES)} more.`}
        </p>
      )}
      {!isEmpty && <Controls table={table} />}
      {!isEmpty && <CaseGrid table={table} />}
    </main>
  );
}
