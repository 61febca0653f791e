import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ReactNode } from "react";

import { api } from "../api/client";
import type { Range } from "../api/types";
import { stageLabel } from "../dials/describe";
import { useWhatIfDials } from "../dials/inHand";
import { inWords } from "../language/sentences";
import { count, percent } from "../shared/format";
import { OddsBar } from "../shared/OddsBar";
import { Term } from "../shared/Term";
import { useModel } from "../state/server";
import { dialTable } from "../state/tables";
import type { Target } from "../state/useFocus";
import { useReply } from "../state/useReply";
import { BranchButton, BranchForm } from "./Branching";
import { AFTER_THE_DIALS, MODELS_ODDS } from "./terms";
import { WhichDials } from "./WhichDials";

function rangeText(range: Range, show: (value: number) => string): string {
  if (!range) return t`unknown`;
  const [low = "", high = ""] = range.map(show);
  return range[0] === range[1] ? low : low === high ? t`about ${low}` : t`${low} to ${high}`;
}

/** The funnel on a served engine's best guesses. It says of each figure whether it is exact. */
export function PartialFunnel({ target, children }: { target: Target; children?: ReactNode }): ReactNode {
  const model = useModel();
  const table = dialTable();
  const dials = useWhatIfDials();
  const { answer, position } = target;
  const {
    reply: funnel,
    error,
    waiting,
  } = useReply({ answer, position, dials }, (query) => api.inspectPartly(query, query.dials));
  return (
    <>
      <div className="funnel-tools">
        <WhichDials />
      </div>
      <div className="funnel scrolls" aria-busy={waiting} tabIndex={0} role="group" aria-label={t`The funnel`}>
        {children}
        {error && (model.engine.odds || !children) && <p className="problem">{error}</p>}
        {funnel && (
          <>
            <p className="small exactness">
              {t`${model.engine.label} rolled the dice, and reported ${funnel.guesses.length} guesses. A single figure is exact; a range depends on the tokens that it did not report.`}
              {funnel.blind_from &&
                t` ${stageLabel(funnel.blind_from, table)} needs more than these odds, so nothing is known from there on.`}
              {target.token.unfit && t` What the format cut is our own reading of it.`}
              {model.engine.why_partial && ` ${inWords(model.engine.why_partial)}`}
            </p>
            <ol className="stages">
              {funnel.stages.map(({ name, kept, skipped }) => (
                <li key={name} className="row" data-stage={name} title={skipped && inWords(skipped)}>
                  {stageLabel(name, table)} <span className="small">{skipped && t`skipped`}</span>
                  <Trans>
                    <b className="push">{rangeText(kept, (size) => count(Math.round(size)))}</b> kept
                  </Trans>
                </li>
              ))}
            </ol>
            <div className="funnel-row heads small">
              <span>{t`Rank`}</span>
              <span />
              <Term means={MODELS_ODDS}>{t`The model's odds`}</Term>
              <Term means={AFTER_THE_DIALS}>{t`After the dials`}</Term>
            </div>
            <ol>
              {funnel.guesses.map((guess, place) => (
                <li
                  key={place}
                  className={`funnel-row ${guess.cut_by ? "cut" : ""} ${guess.id === funnel.written ? "picked" : ""}`}
                >
                  <span className="rank quiet">{place + 1}</span>
                  <span className="name">
                    <BranchButton target={target} guess={guess} />
                  </span>
                  <OddsBar p={guess.p} />
                  {guess.cut_by ? (
                    <span className="cut-by">{t`cut by ${stageLabel(guess.cut_by, table)}`}</span>
                  ) : guess.p_after && guess.p_after[0] === guess.p_after[1] ? (
                    <OddsBar p={guess.p_after[0]} plain />
                  ) : (
                    <span className="cut-by">{rangeText(guess.p_after, percent)}</span>
                  )}
                </li>
              ))}
              <li className="funnel-row rest">
                <span />
                <span className="small">{t`not reported`}</span>
                <OddsBar p={funnel.rest.p} plain />
              </li>
            </ol>
          </>
        )}
      </div>
      {model.engine.goes_on && <BranchForm target={target} />}
    </>
  );
}
