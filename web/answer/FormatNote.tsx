import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { least } from "d3-array";
import type { ReactNode } from "react";

import { api } from "../api/client";
import { count, longOdds, percent, plural } from "../shared/format";
import { OddsBar } from "../shared/OddsBar";
import { Problem } from "../shared/Problem";
import { TokenName } from "../shared/TokenLabel";
import { type Answer, canRunAgain } from "../state/feed";
import { look } from "../state/looking";
import { useFeed, useModel } from "../state/server";
import { useReply } from "../state/useReply";

const CHOICES_SHOWN = 6;

function Wanted({ token: { text, allowed, top } }: { token: Answer["tokens"][number] }): ReactNode {
  const place = <TokenName text={text} />;
  const favourite = <TokenName text={top[0]?.text ?? ""} />;
  return typeof allowed === "number" ? (
    <Trans>
      At {place} the model gave {percent(allowed)} to what the format allows. It wanted {favourite}.
    </Trans>
  ) : (
    <Trans>
      At {place} the model wanted {favourite}.
    </Trans>
  );
}

function WholeChoices({ answer, position }: { answer: number; position: number }): ReactNode {
  const { reply, error, waiting } = useReply({ answer, position }, api.choices);
  const [best] = reply?.choices ?? [];
  if (!reply || !best || waiting) return <div aria-busy={waiting}>{<Problem>{error}</Problem>}</div>;
  const picked = reply.choices.find((choice) => choice.picked);
  return (
    <>
      <p>
        <Trans>
          As a whole text, <q dir="auto">{best.text}</q> is the likeliest choice.
        </Trans>
        {picked && picked !== best && <b> {t`Token by token, it picked another.`}</b>}
      </p>
      <ol aria-label={t`Each choice's share of the odds`}>
        {reply.choices
          .filter((choice, rank) => rank < CHOICES_SHOWN || choice.picked)
          .map(({ text, share, logprob }) => (
            <li key={text}>
              <bdi>{text}</bdi>
              <OddsBar p={share} plain />
              <span className="small">{t`of all texts: ${longOdds(logprob / Math.LN10)}`}</span>
            </li>
          ))}
      </ol>
    </>
  );
}

/** Says where a format overruled the model most, and how the model weighs each choice. */
export function FormatNote({ answer }: { answer: Answer }): ReactNode {
  const model = useModel();
  const isLast = useFeed((feed) => feed.shown === answer.id);
  const { id, tokens, ending, dials } = answer;
  const forced = tokens.filter((token) => token.forced);
  const hardest = least(forced, ({ allowed, top }) => allowed ?? 1 - (top[0]?.p ?? 0));
  const firstWord = tokens.findIndex(({ part }) => part === "answer");
  const hasChoices = Array.isArray(dials.choices) && dials.choices.length > 0 && firstWord >= 0;
  const weighs = hasChoices && isLast && canRunAgain(answer, model) && model.engine.abilities.includes("text_scoring");
  if (!ending || (!hardest && !weighs)) return null;
  return (
    <div className="format-note">
      {hardest && (
        <button
          className="bare"
          title={t`Open its funnel`}
          onClick={() => look({ pinned: { answer: id, position: tokens.indexOf(hardest) }, tab: "funnel" })}
        >
          <Trans>
            The format <span className="chip forced">forced</span> {count(forced.length)} of{" "}
            {plural(tokens.length, "token")}.
          </Trans>{" "}
          <Wanted token={hardest} />
        </button>
      )}
      {weighs && <WholeChoices answer={id} position={firstWord} />}
    </div>
  );
}
