import "./report.css";

import { i18n } from "@lingui/core";
import { t } from "@lingui/core/macro";
import { type ReactNode, useState } from "react";

import { findingsApi } from "../api/findings";
import { saveFile } from "../api/transport";
import { keep, recall } from "../device/storage";
import { Problem } from "../shared/Problem";
import { useList } from "../state/lists";
import { useLooking } from "../state/looking";
import { once } from "../state/once";
import { useAttempt } from "../state/useAttempt";
import { FindingCard } from "./FindingCard";
import { Preview } from "./Preview";

// The tab keeps it, so that the next student at a shared computer does not hand in under this name.
const AUTHOR = "name on the report";

// Typing makes many changes, which must reach the server in order, and before the file is made.
let changes: Promise<unknown> = Promise.resolve();

function pageOf(conversation: number, author: string): Promise<string> {
  return findingsApi.page(conversation, {
    author: author.trim(),
    language: i18n.locale,
    prediction: t`Prediction`,
    own_words: t`In my words`,
    rerun: t`What running it again takes`,
    made_with: t`Made with See It Think. Drop this file on the wall to run its findings again.`,
  });
}

/** One conversation's findings. Its file is saved from the preview, so that nobody hands in what they have not seen. */
export function ReportView(): ReactNode {
  const conversation = Number(useLooking((looking) => looking.section)) || 0;
  const { reply: report, error, attempt: changing } = useList(findingsApi.of(conversation));
  const { attempt, error: unmade } = useAttempt();
  const [author, setAuthor] = useState(() => recall("sessionStorage", AUTHOR));
  const [html, setHtml] = useState<string>();
  const findings = report?.findings ?? [];
  const needsName = findings.some(({ exercise }) => exercise) && !author.trim();

  const change = (work: () => Promise<unknown>): void => void changing((changes = changes.then(work, work)));
  const preview = async (): Promise<void> =>
    setHtml(await attempt(changes.catch(() => undefined).then(() => pageOf(conversation, author))));
  const fileName = `${[report?.title, author.trim()].filter(Boolean).join(" - ")}.html`;

  return (
    <main className="page report-view">
      <div className="row">
        <h2 dir="auto">{report?.title}</h2>
        {html === undefined ? (
          <form
            className="row push"
            onSubmit={(event) => {
              event.preventDefault();
              void once("preview the report", preview);
            }}
          >
            <input
              aria-label={t`Your name`}
              placeholder={t`Your name`}
              dir="auto"
              required={needsName}
              value={author}
              onChange={({ target: { value } }) => {
                setAuthor(value);
                keep("sessionStorage", AUTHOR, value);
              }}
            />
            <button className="main" disabled={findings.length === 0}>{t`Preview and save`}</button>
          </form>
        ) : (
          <span className="row push">
            <span className="small">{t`All that the file holds`}</span>
            <button onClick={() => setHtml(undefined)}>{t`Edit`}</button>
            <button
              className="main"
              onClick={() =>
                void once("save the report", () =>
                  Promise.resolve(saveFile(fileName, new Blob([html], { type: "text/html" }))),
                )
              }
            >
              {t`Save the report`}
            </button>
          </span>
        )}
      </div>
      <Problem>{unmade ?? error}</Problem>
      <div className="scrolls" tabIndex={0} role="group" aria-label={t`The report`}>
        {html !== undefined && <Preview html={html} />}
        <ol className="stack" hidden={html !== undefined}>
          {report && findings.length === 0 && (
            <li className="quiet">{t`This report is empty. Press Save a finding in any view.`}</li>
          )}
          {findings.map((finding, place) => (
            <FindingCard
              key={finding.id}
              finding={finding}
              place={place}
              isLast={place + 1 === findings.length}
              change={change}
            />
          ))}
        </ol>
      </div>
    </main>
  );
}
