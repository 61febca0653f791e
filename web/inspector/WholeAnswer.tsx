import type { ReactNode } from "react";

import type { DialTable, StageTotals, Summary } from "../api/types";
import { CsvButton } from "../shared/CsvButton";
import { count, longOdds, plural } from "../shared/format";
import { LineForm } from "../shared/LineForm";
import { OddsBar } from "../shared/OddsBar";
import { Segments } from "../shared/Segments";
import { TokenLabel } from "../shared/TokenLabel";
import * as actions from "../state/actions";
import type { Answer } from "../state/feed";
import { fill, useFeed, useModel } from "../state/server";
import { dialTable } from "../state/tables";
import { experimentOf } from "../state/tree";
import { useDetail } from "../state/useDetail";
import { useWhole } from "../state/useWhole";

const LISTED_TOKENS = 300;
const WHICH = [
  [true, "As written"],
  [false, "Your text"],
] as const;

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
  const table = dialTable();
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

function TokenOdds({ tokens }: Pick<Answer, "tokens">): ReactNode {
  return (
    <>
      <div className="funnel-row heads small">
        <span>Token</span>
        <span />
        <span>The model's odds</span>
        <span>After the dials</span>
      </div>
      <ol>
        {tokens.slice(0, LISTED_TOKENS).map((token, position) => (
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
      <div className="row small">
        {tokens.length > LISTED_TOKENS && "For the later tokens, point at them in the answer."}
        <CsvButton name="tokens" rows={tokens} columns={["id", "text", "p", "p_after", "rank"]} />
      </div>
    </>
  );
}

/** A base model goes on from the very end of its prompt, where a word's token has a space in front. */
function lacksSpace({ question, ending }: Answer): boolean {
  return /\S$/.test(question) && /^[\p{L}\p{N}]/u.test(ending?.text ?? "");
}

/** The odds of a whole answer, written or typed, and what each dial did along it. */
export function WholeAnswer({ answer }: { answer: Answer }): ReactNode {
  const { chats, engine } = useModel();
  const [wantsEnd, setWantsEnd] = useDetail("ends");
  const [showsWritten, setShowsWritten] = useDetail("as_written");
  const typed = useFeed(({ answers }) => experimentOf(answers, "score").find((one) => one?.fork?.answer === answer.id));
  const shown = typed && !showsWritten ? typed : answer;
  useWhole(shown, fill);
  // The box says what the figure above it counts, whoever asked for that figure.
  const ends =
    shown === typed && typed.ending && engine.host === null ? typed.ending.stop === "end" : (wantsEnd ?? chats);
  const score = (text: string, counted = ends): Promise<unknown> => {
    setShowsWritten(false);
    return actions.score(answer, text, counted);
  };
  const typedText = shown === typed ? typed.ending?.text : undefined;

  return (
    <>
      {typed && (
        <div className="funnel-tools">
          <Segments label="Which answer" options={WHICH} value={showsWritten} onChange={setShowsWritten} />
          {shown === typed && (
            <button className="push" onClick={() => void actions.show(typed.id)}>
              Put it in the chat
            </button>
          )}
        </div>
      )}
      <div className="whole scrolls" tabIndex={0} role="group" aria-label="The whole answer">
        {shown.summary ? (
          <Totals answer={shown} summary={shown.summary} />
        ) : (
          <p className="quiet">The totals come when the answer ends.</p>
        )}
        {typedText && !chats && lacksSpace(shown) && (
          <p className="no-space">
            Your text has no space in front, so it is scored as if it were joined to the prompt's last word.{" "}
            <button className="bare link" onClick={() => void score(` ${typedText}`)}>
              Score it with a space
            </button>
          </p>
        )}
        <TokenOdds tokens={shown.tokens} />
      </div>
      <LineForm label="Type any answer to get its odds" button="Score it" onSubmit={score} />
      <label className="row small">
        <input
          type="checkbox"
          checked={ends}
          onChange={({ target: { checked } }) => {
            setWantsEnd(checked);
            if (typedText) void score(typedText, checked);
          }}
        />
        Count the odds that the model then ends its answer
      </label>
    </>
  );
}
