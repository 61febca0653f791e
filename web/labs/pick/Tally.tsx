import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import type { AnswerKey, Draws, Verdict } from "../../api/labs";
import { count, showControls } from "../../shared/format";
import { TokenLabel } from "../../shared/TokenLabel";
import { Bar } from "../Bar";
import { Fold } from "../../shared/Fold";

const SHOWN = 6;
export const MARKS: Record<Verdict, string> = { right: "✓", wrong: "✗", junk: "?", unjudged: "…" };

function Totals({ draws: { samples, groups, totals }, judgedBy }: { draws: Draws; judgedBy: AnswerKey }): ReactNode {
  if (!totals) return t`${count(groups.length)} different in ${samples} rolls`;
  // With no list of wrong answers, a wrong one cannot be told from junk.
  const names: Partial<Record<Verdict, string>> =
    judgedBy.wrong.length > 0
      ? { right: t`right`, wrong: t`wrong`, junk: t`junk` }
      : { right: t`right`, junk: t`other` };
  if (totals.unjudged > 0) names.unjudged = t`pieces of characters, which this server cannot finish`;
  return (Object.keys(names) as Verdict[]).map((verdict) => (
    <span key={verdict} data-verdict={verdict}>
      {MARKS[verdict]} <b>{totals[verdict]}</b> {names[verdict]}{" "}
    </span>
  ));
}

/** How 200 rolls of the next token came out. Unfolded, it shows the words by which each was judged. */
export function Tally({
  draws,
  judgedBy,
  column = 0,
}: {
  draws: Draws;
  judgedBy: AnswerKey;
  column?: number;
}): ReactNode {
  const { samples, groups } = draws;
  const rest = groups.slice(SHOWN);
  const restCount = rest.reduce((sum, group) => sum + group.count, 0);
  return (
    <Fold
      name={`tally_${column}`}
      className="drawn-tally"
      title={
        <span className="verdicts" role="status">
          <Totals draws={draws} judgedBy={judgedBy} />
        </span>
      }
    >
      <ol>
        {groups.slice(0, SHOWN).map(({ id, text, count: drawn, goes_on = "", verdict }) => (
          <Bar
            key={id}
            share={drawn / samples}
            label={
              <>
                {verdict && `${MARKS[verdict]} `}
                <TokenLabel text={text} />
                <span className="small">{goes_on.startsWith(text) && showControls(goes_on.slice(text.length))}</span>
              </>
            }
          >
            {drawn}
          </Bar>
        ))}
        {rest.length > 0 && (
          <Bar label={<span className="small">{t`${count(rest.length)} others`}</span>} share={restCount / samples}>
            {restCount}
          </Bar>
        )}
      </ol>
    </Fold>
  );
}
