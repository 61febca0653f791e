import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { type CSSProperties, type HTMLAttributes, type ReactNode, useState } from "react";

import { type Diff, type OtherSide, type TokenBothWays, whyApi } from "../api/why";
import { inWords } from "../language/sentences";
import { BothGuesses } from "../shared/BestGuesses";
import { CsvButton } from "../shared/CsvButton";
import { count, decimal, exact, oddsOf, plural } from "../shared/format";
import { precisionName } from "../state/precisions";
import { Problem } from "../shared/Problem";
import { Term } from "../shared/Term";
import { TokenStrip } from "../shared/TokenStrip";
import { nameAmong } from "../shared/variants";
import { useModel } from "../state/server";
import { useDetail } from "../state/useDetail";
import { useReply } from "../state/useReply";
import { PaintLegend } from "../why/PaintLegend";

const KL = t`How far the other's whole list of guesses is from the first's, in nats. At 0 they are the same.`;
// One scale for every comparison, so that a small difference looks small: full paint is a fourfold change.
const FULL_CHANGE = Math.log(4);

const changeOf = ({ p, p_other }: TokenBothWays): number => Math.log(p_other / p) || 0;
const showKl = (kl: number): string => (kl < 0.00005 ? t`under ${exact(0.0001)}` : decimal(kl, kl < 0.1 ? 4 : 2));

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
export function DiffResult({
  answer,
  other,
  children,
}: {
  answer: number;
  other: OtherSide;
  children: ReactNode;
}): ReactNode {
  const model = useModel();
  const [clicked, setClicked] = useDetail("diff_at");
  const [open, setOpen] = useState<number | null>(null);
  const { reply, error, waiting } = useReply(open, (token) => whyApi.diff(answer, { ...other, open: token }));
  if (!reply)
    return error ? (
      <Problem>{error}</Problem>
    ) : (
      <p className="waiting quiet" data-working>{t`Reading the answer both ways…`}</p>
    );
  const opened = reply.tokens[clicked] ? clicked : mostChanged(reply);
  const token = reply.tokens[opened];
  const changes = reply.tokens.filter(({ favourite_changes }) => favourite_changes).length;
  const names: [string, string] = other.other_model
    ? [nameAmong(reply.model, [reply.other]), nameAmong(reply.other, [reply.model])]
    : other.other_precision
      ? [precisionName(reply.model.precision), precisionName(reply.other.precision)]
      : [t`As it was`, t`Other prompt`];
  const klOnRequest = model.engine.scores_on_request && !other.other_model;

  return (
    <>
      <p className="finding" role="status">
        <Trans>
          The favourite changes at <b>{count(changes)}</b> of {plural(reply.tokens.length, "token")}. The answer's odds
          go from <b>{oddsOf(reply.logprob)}</b> to <b>{oddsOf(reply.logprob_other)}</b>.
        </Trans>
        {reply.other.question_alone && t` ${names[1]} cannot chat, so it got the question alone.`}
      </p>
      {children}
      <TokenStrip
        label={t`The answer, painted`}
        tokens={reply.tokens}
        paint={paint}
        opened={opened}
        onOpen={setClicked}
      />
      {token && (
        <section className="chosen-piece" aria-label={t`The opened token`}>
          <BothGuesses token={token} names={names} />
          <p className="row small">
            {token.kl !== null ? (
              <span>
                <Trans>
                  The two lists of guesses differ by <b>{showKl(token.kl)}</b> at this token
                </Trans>
                {reply.mean_kl !== null && (
                  <Trans>
                    , and by <b>{showKl(reply.mean_kl)}</b> on average
                  </Trans>
                )}{" "}
                (<Term means={KL}>{t`KL divergence`}</Term>).
              </span>
            ) : klOnRequest ? (
              <button disabled={waiting} onClick={() => setOpen(opened)}>{t`Get its KL, with four requests`}</button>
            ) : other.other_model ? (
              t`These two share no known vocabulary, so they are lined up by text, with no KL.`
            ) : (
              t`KL needs every score. ${inWords(model.engine.why_partial ?? "")}`
            )}
          </p>
        </section>
      )}
      <div className="row small why-foot">
        <PaintLegend underlined={t`new favourite`} />
        <CsvButton name="diff" rows={reply.tokens} columns={["text", "p", "p_other", "kl", "favourite_changes"]} />
      </div>
    </>
  );
}
