import { type ReactNode, useState } from "react";

import type { DialTable, StageTotals, Summary } from "../api/types";
import { count, longOdds, plural } from "../shared/format";
import { LineForm } from "../shared/LineForm";
import { OddsBar } from "../shared/OddsBar";
import { TokenLabel } from "../shared/TokenLabel";
import * as actions from "../state/actions";
import type { Answer } from "../state/feed";
import { useDialTable, useModel } from "../state/server";

const LISTED_TOKENS = 300;

function whatItDid({ name, tokens, acted, changed_favourite, skipped }: StageTotals, table: DialTable): string {
  const stage = table.stages.find((candidate) => candidate.name === name);
  const label = stage?.label ?? name;
  const cuts = stage?.cuts === true || name === "mirostat";
  if (skipped) return `${label} never ran. ${skipped}`;
  if (acted === 0) return `${label} never ${cuts ? "cut anything" : "changed the odds"}.`;
  const favourite = changed_favourite > 0 ? `, and changed the favourite at ${count(changed_favourite)}` : "";
  return `${label} ${cuts ? "cut something" : "changed the odds"} at ${count(acted)} of ${plural(tokens, "token")}${favourite}.`;
}

function Totals({ answer, summary }: { answer: Answer; summary: Summary }): ReactNode {
  const table = useDialTable();
  return (
    <>
      <p className="small">The odds of exactly these {plural(answer.tokens.length, "token")}</p>
      <dl className="totals">
        <div>
          <dt>The model's own</dt>
          <dd>{summary.log10_p === null ? "Unknown" : longOdds(summary.log10_p)}</dd>
        </div>
        <div>
          <dt>After the dials</dt>
          <dd>
            {summary.log10_p_after === null
              ? summary.first_cut === null
                ? "Unknown"
                : `None: token ${count(summary.first_cut + 1)} is cut`
              : longOdds(summary.log10_p_after)}
          </dd>
        </div>
      </dl>
      <ul className="effects">
        {summary.stages.map((stage) => (
          <li key={stage.name}>{whatItDid(stage, table)}</li>
        ))}
        <li>
          The token written was not the model's favourite at {count(summary.not_favourite)} of{" "}
          {plural(answer.tokens.length, "token")}.
        </li>
      </ul>
    </>
  );
}

/** The odds of a whole answer, written or typed, and what each dial did along it. */
export function WholeAnswer({ answer }: { answer: Answer }): ReactNode {
  const model = useModel();
  const [ends, setEnds] = useState(model.chats);
  return (
    <>
      <div className="whole scrolls" tabIndex={0} role="group" aria-label="The whole answer">
        {answer.summary ? (
          <Totals answer={answer} summary={answer.summary} />
        ) : (
          <p className="quiet">The totals come when the answer ends.</p>
        )}
        <div className="funnel-row heads small">
          <span>Token</span>
          <span />
          <span>The model's odds</span>
          <span>After the dials</span>
        </div>
        <ol>
          {answer.tokens.slice(0, LISTED_TOKENS).map((token, position) => (
            <li key={position} className="funnel-row">
              <span className="rank quiet">{position + 1}</span>
              <span className="name">
                <TokenLabel text={token.text} />
              </span>
              <OddsBar p={token.p} />
              {token.p_expected !== 0 ? <OddsBar p={token.p_expected} plain /> : <span className="cut-by">cut</span>}
            </li>
          ))}
        </ol>
        {answer.tokens.length > LISTED_TOKENS && (
          <p className="small">For the later tokens, point at them in the answer.</p>
        )}
      </div>
      <LineForm
        label="Type any answer to get its odds"
        button="Score it"
        onSubmit={(text) => actions.rewrite(answer, text, ends)}
      />
      <label className="row small">
        <input type="checkbox" checked={ends} onChange={(event) => setEnds(event.target.checked)} />
        Count the odds that the model then ends its answer
      </label>
    </>
  );
}
