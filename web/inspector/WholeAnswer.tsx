import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import type { DialTable, StageTotals, Summary } from "../api/types";
import { inWords } from "../language/sentences";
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
  [true, t`As written`],
  [false, t`Your text`],
] as const;

function whatItDid({ name, tokens, acted, changed_favourite, skipped }: StageTotals, table: DialTable): string {
  const stage = table.stages.find((candidate) => candidate.name === name);
  const label = stage?.label ?? name;
  const cuts = stage?.cuts === true || name === "mirostat";
  if (skipped) return t`${label} never ran. ${inWords(skipped)}`;
  if (acted === 0) return cuts ? t`${label} never cut anything.` : t`${label} never changed the odds.`;
  const favourite = changed_favourite > 0 ? t`, and changed the favourite at ${count(changed_favourite)}` : "";
  const [some, all] = [count(acted), plural(tokens, "token")];
  return cuts
    ? t`${label} cut something at ${some} of ${all}${favourite}.`
    : t`${label} changed the odds at ${some} of ${all}${favourite}.`;
}

function Totals({ answer, summary }: { answer: Answer; summary: Summary }): ReactNode {
  const table = dialTable();
  return (
    <>
      <p className="small">{t`The odds of exactly these ${plural(answer.tokens.length, "token")}`}</p>
      <dl className="totals">
        <div>
          <dt>{t`The model's own`}</dt>
          <dd>{summary.log10_p === null ? t`Unknown` : longOdds(summary.log10_p)}</dd>
        </div>
        <div>
          <dt>{t`After the dials`}</dt>
          <dd>
            {summary.log10_p_after === null
              ? summary.first_cut === null
                ? t`Unknown`
                : t`None: token ${count(summary.first_cut + 1)} is cut`
              : longOdds(summary.log10_p_after)}
          </dd>
        </div>
      </dl>
      <ul className="effects">
        {summary.stages.map((stage) => (
          <li key={stage.name}>{whatItDid(stage, table)}</li>
        ))}
        <li>{t`The token written was not the model's favourite at ${count(summary.not_favourite)} of ${plural(answer.tokens.length, "token")}.`}</li>
      </ul>
    </>
  );
}

function TokenOdds({ tokens }: Pick<Answer, "tokens">): ReactNode {
  return (
    <>
      <div className="funnel-row heads small">
        <span>{t`Token`}</span>
        <span />
        <span>{t`The model's odds`}</span>
        <span>{t`After the dials`}</span>
      </div>
      <ol>
        {tokens.slice(0, LISTED_TOKENS).map((token, position) => (
          <li key={position} className="funnel-row">
            <span className="rank quiet">{position + 1}</span>
            <span className="name">
              <TokenLabel text={token.text} />
            </span>
            <OddsBar p={token.p} />
            {token.p_expected !== 0 ? <OddsBar p={token.p_expected} plain /> : <span className="cut-by">{t`cut`}</span>}
          </li>
        ))}
      </ol>
      <div className="row small">
        {tokens.length > LISTED_TOKENS && t`For the later tokens, point at them in the answer.`}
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
          <Segments label={t`Which answer`} options={WHICH} value={showsWritten} onChange={setShowsWritten} />
          {shown === typed && (
            <button className="push" onClick={() => void actions.show(typed.id)}>{t`Put it in the chat`}</button>
          )}
        </div>
      )}
      <div className="whole scrolls" tabIndex={0} role="group" aria-label={t`The whole answer`}>
        {shown.summary ? (
          <Totals answer={shown} summary={shown.summary} />
        ) : (
          <p className="quiet">{t`The totals come when the answer ends.`}</p>
        )}
        {typedText && !chats && lacksSpace(shown) && (
          <p className="no-space">
            {t`Your text has no space in front, so it is scored as if it were joined to the prompt's last word.`}{" "}
            <button
              className="bare link"
              onClick={() => void score(` ${typedText}`)}
            >{t`Score it with a space`}</button>
          </p>
        )}
        <TokenOdds tokens={shown.tokens} />
      </div>
      <LineForm label={t`Type any answer to get its odds`} button={t`Score it`} onSubmit={score} />
      <label className="row small">
        <input
          type="checkbox"
          checked={ends}
          onChange={({ target: { checked } }) => {
            setWantsEnd(checked);
            if (typedText) void score(typedText, checked);
          }}
        />
        {t`Count the odds that the model then ends its answer`}
      </label>
    </>
  );
}
