import "../answer/answer.css";
import "./reading.css";

import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ReactNode } from "react";

import { Legend } from "../answer/Legend";
import { type ScoredText, type TextToRead, whyApi } from "../api/why";
import { BestGuesses } from "../shared/BestGuesses";
import { CsvButton } from "../shared/CsvButton";
import { count, decimal, oddsOf, plural } from "../shared/format";
import { Problem } from "../shared/Problem";
import { bandOf } from "../shared/sureness";
import { Term } from "../shared/Term";
import { TokenName } from "../shared/TokenLabel";
import { TokenStrip } from "../shared/TokenStrip";
import { useDetail } from "../state/useDetail";
import { useReply } from "../state/useReply";

const SURPRISE = t`How unlikely the model found a token. Each bit halves its odds, and a certain token has none.`;

const bitsOf = (logprob: number): string => decimal(Math.abs(logprob / Math.LN2), 1);

const mostSurprising = ({ tokens }: ScoredText): number =>
  tokens.reduce((best, { logprob }, at) => ((logprob ?? 0) < (tokens[best]?.logprob ?? 0) ? at : best), 0);

function OpenedToken({ token }: { token: ScoredText["tokens"][number] }): ReactNode {
  const { text, p, logprob, rank, top } = token;
  if (p === null || logprob === null)
    return <p className="quiet">{t`Nothing comes before this token, so it has no odds.`}</p>;
  return (
    <>
      <p>
        <Trans>
          <TokenName text={text} /> had odds of <b>{oddsOf(logprob)}</b>, which is {bitsOf(logprob)} bits.{" "}
          {rank ? t`It was guess number ${count(rank)}.` : ""}
        </Trans>
      </p>
      <BestGuesses top={top} own={{ text, p }} rows={6} />
    </>
  );
}

/** How much each token of a given text surprised the model, with the guesses that it had there. */
export function Reading({ source }: { source: TextToRead }): ReactNode {
  const { reply, error, waiting } = useReply(source, whyApi.read);
  const [clicked, setClicked] = useDetail("read_at");
  if (!reply)
    return error && !waiting ? <Problem>{error}</Problem> : <p className="quiet" data-working>{t`Reading it…`}</p>;
  const opened = reply.tokens[clicked] ? clicked : mostSurprising(reply);
  const token = reply.tokens[opened];
  const scored = reply.tokens.filter(({ p }) => p !== null).length;
  return (
    <div className="reading" aria-busy={waiting}>
      <div className="row">
        <span role="status">
          {waiting ? t`Reading it…` : plural(reply.tokens.length, "token")}
          {!waiting && scored > 0 && (
            <Trans>
              , with a mean <Term means={SURPRISE}>surprise</Term> of <b>{bitsOf(reply.logprob / scored)}</b> bits
            </Trans>
          )}
        </span>
        <Legend />
        <CsvButton name="reading" rows={reply.tokens} columns={["id", "text", "p", "logprob", "rank"]} />
      </div>
      <TokenStrip
        label={t`The text, painted`}
        tokens={reply.tokens}
        paint={({ p }) => ({ className: `chip ${bandOf(p)}` })}
        opened={opened}
        onOpen={setClicked}
      />
      <section aria-label={t`The opened token`}>{token && <OpenedToken token={token} />}</section>
    </div>
  );
}
