import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { describeAnswer } from "../dials/describe";
import { inWords } from "../language/sentences";
import { count, listed } from "../shared/format";
import * as actions from "../state/actions";
import { type Answer, canRunAgain, needsItsVariantNamed } from "../state/feed";
import { useFeed, useModel } from "../state/server";
import { bookTable, dialTable } from "../state/tables";
import { WriterNote } from "./WriterNote";

const LONG_WAIT_MS = 1500;

function progressOf({ reading, pace, tokens }: Answer): string {
  if (pace.paused) return t`Paused. Step writes one token.`;
  if (reading) {
    const [done, total, seconds] = [count(reading.done), count(reading.total), Math.round(reading.ms_left / 1000)];
    return reading.ms_left > LONG_WAIT_MS
      ? t`Reading the prompt: ${done} of ${total} tokens, about ${seconds} s left.`
      : t`Reading the prompt: ${done} of ${total} tokens.`;
  }
  return tokens.length > 0 ? t`Writing…` : t`Reading the prompt…`;
}

/** An answer that was asked again can differ from the earlier one because its book does, whatever the dials. */
function BookChange({ answer }: { answer: Answer }): ReactNode {
  const { parts } = bookTable();
  const changed = parts.filter(
    ({ kind }) => kind !== "message" && kind !== "template" && answer.changed_parts?.includes(kind),
  );
  return (
    changed.length > 0 && (
      <span className="book-change">{t`The book has changed since the earlier answer: ${listed(changed.map(({ label }) => label.toLowerCase()))}.`}</span>
    )
  );
}

interface Props {
  answer: Answer;
  /** The answer is off the wall, where Pause and Stop would not reach it, so nothing here sets it going. */
  readOnly?: boolean;
}

/** Why an answer ended, or how it is going, and the dials and seed that it was written with. */
export function AnswerStatus({ answer, readOnly = false }: Props): ReactNode {
  const model = useModel();
  const table = dialTable();
  const { ending, reading } = answer;
  const own = canRunAgain(answer, model);
  const named = useFeed((feed) => needsItsVariantNamed(feed, answer, model));
  const isLast = useFeed((feed) => feed.shown === answer.id);
  return (
    <p className="answer-status row" data-stop={ending?.stop}>
      <span className={ending?.stop === "error" ? "problem" : undefined}>
        {ending ? inWords(ending.why) : progressOf(answer)}
      </span>
      {reading && <progress aria-label={t`Reading the prompt`} value={reading.done} max={reading.total} />}
      {!readOnly && ending?.stop === "loop" && (
        <button className="main" onClick={() => actions.retryWithPenalty(answer)}>{t`Retry with a penalty`}</button>
      )}
      {!readOnly && ending?.can_go_on && own && model.engine.goes_on && (
        <button className={ending.stop === "loop" ? undefined : "main"} onClick={() => actions.resume(answer)}>
          {ending.stop === "loop" ? t`Let it loop` : t`Continue`}
        </button>
      )}
      <span className="used quiet">{describeAnswer(answer, table, named)}</span>
      {!readOnly && !own && isLast && answer.model.name === model.name && <WriterNote answer={answer} />}
      <BookChange answer={answer} />
    </p>
  );
}
