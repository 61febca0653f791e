import { type CSSProperties, type HTMLAttributes, type ReactNode, useState } from "react";

import { type Diff, type OtherSide, type TokenBothWays, whyApi } from "../api/why";
import { BothGuesses } from "../shared/BestGuesses";
import { CsvButton } from "../shared/CsvButton";
import { count, plural } from "../shared/format";
import { precisionName } from "../shared/precisions";
import { Problem } from "../shared/Problem";
import { Term } from "../shared/Term";
import { TokenStrip } from "../shared/TokenStrip";
import { nameAmong } from "../shared/variants";
import { useModel } from "../state/server";
import { useLatestReply } from "../state/useLatestReply";
import { PaintLegend } from "../why/PaintLegend";
import { oddsOf } from "../why/Verdict";

const KL = "How far the other's whole list of guesses is from the first's, in nats. At 0 they are the same.";
// One scale for every comparison, so that a small difference looks small: full paint is a fourfold change.
const FULL_CHANGE = Math.log(4);

const changeOf = ({ p, p_other }: TokenBothWays): number => Math.log(p_other / p) || 0;
const showKl = (kl: number): string => (kl < 0.00005 ? "under 0.0001" : kl.toFixed(kl < 0.1 ? 4 : 2));

function paint(token: TokenBothWays): HTMLAttributes<HTMLElement> {
  const change = changeOf(token);
  const marks = {
    "data-way": change < 0 ? "hinders" : "helps",
    "data-marked": Math.abs(change) > Math.LN2,
    "data-suffices": token.favourite_changes,
  };
  const strength = `${Math.min(100, (100 * Math.abs(change)) / FULL_CHANGE)}%`;
  return { className: "why-piece", style: { "--strength": strength } as CSSProperties, ...marks };
}

const mostChanged = ({ tokens }: Diff): number =>
  tokens.reduce(
    (best, token, at) => (Math.abs(changeOf(token)) > Math.abs(changeOf(tokens[best] ?? token)) ? at : best),
    0,
  );

/** The answer painted by how its odds moved, and both lists of guesses for one token. */
export function DiffResult({ answer, other }: { answer: number; other: OtherSide }): ReactNode {
  const model = useModel();
  const [clicked, setClicked] = useState<number>();
  const [open, setOpen] = useState<number | null>(null);
  const { reply, error, waiting } = useLatestReply(open, (token) => whyApi.diff(answer, { ...other, open: token }));
  if (!reply)
    return error ? <Problem>{error}</Problem> : <p className="waiting quiet">Reading the answer both ways…</p>;
  const opened = clicked ?? mostChanged(reply);
  const token = reply.tokens[opened];
  const changes = reply.tokens.filter(({ favourite_changes }) => favourite_changes).length;
  const names: [string, string] = other.other_model
    ? [nameAmong(reply.model, [reply.other]), nameAmong(reply.other, [reply.model])]
    : other.other_precision
      ? [precisionName(reply.model.precision), precisionName(reply.other.precision)]
      : ["As it was", "Other prompt"];
  const klOnRequest = model.engine.scores_on_request && !other.other_model;

  return (
    <>
      <p className="why-verdict" role="status">
        The favourite changes at <b>{count(changes)}</b> of {plural(reply.tokens.length, "token")}. The answer's odds go
        from <b>{oddsOf(reply.logprob)}</b> to <b>{oddsOf(reply.logprob_other)}</b>.{" "}
        {reply.mean_kl !== null && (
          <>
            Mean <Term means={KL}>KL</Term>: <b>{showKl(reply.mean_kl)}</b>.
          </>
        )}
        {reply.other.question_alone && ` ${names[1]} cannot chat, so it got the question alone.`}
      </p>
      <TokenStrip label="The answer, painted" tokens={reply.tokens} paint={paint} opened={opened} onOpen={setClicked} />
      {token && (
        <section className="chosen-piece" aria-label="The opened token">
          <BothGuesses token={token} names={names} />
          <p className="row small">
            {token.kl !== null ? (
              `KL here: ${showKl(token.kl)}`
            ) : klOnRequest ? (
              <button disabled={waiting} onClick={() => setOpen(opened)}>
                Get its KL, with four requests
              </button>
            ) : other.other_model ? (
              "These two share no known vocabulary, so they are lined up by text, with no KL."
            ) : (
              `KL needs every score. ${model.engine.why_partial ?? ""}`
            )}
          </p>
        </section>
      )}
      <div className="row small why-foot">
        <PaintLegend underlined="new favourite" />
        <CsvButton name="diff" rows={reply.tokens} columns={["text", "p", "p_other", "kl", "favourite_changes"]} />
      </div>
    </>
  );
}
