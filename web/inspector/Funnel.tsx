import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { api } from "../api/client";
import type { Inspection } from "../api/types";
import { useWhatIfDials } from "../dials/inHand";
import { count, decimal, percent } from "../shared/format";
import { OddsBar } from "../shared/OddsBar";
import { Segments } from "../shared/Segments";
import { Term } from "../shared/Term";
import { TokenName } from "../shared/TokenLabel";
import { useModel } from "../state/server";
import { useDetail } from "../state/useDetail";
import type { Target } from "../state/useFocus";
import { useReply } from "../state/useReply";
import { BranchForm } from "./Branching";
import { DiceLine } from "./DiceLine";
import { FunnelRow } from "./FunnelRow";
import { PartialFunnel } from "./PartialFunnel";
import { Stages } from "./Stages";
import { AFTER_THE_DIALS, MODELS_ODDS } from "./terms";
import { WhichDials } from "./WhichDials";

const XTC_OUTCOMES = [
  [true, t`If XTC cuts`],
  [false, t`If it does not`],
] as const;

function Drift({ funnel }: { funnel: Inspection }): ReactNode {
  if (funnel.matches_stored) return null;
  if (!funnel.served) return <span className="problem"> {t`These recomputed odds differ from the stored ones.`}</span>;
  return (
    <span className="small">
      {" "}
      {t`These odds differ by up to ${percent(funnel.served.drift)} from those reported while writing.`}
    </span>
  );
}

function Verdict({ funnel, server }: { funnel: Inspection; server: string }): ReactNode {
  const pick = funnel.guesses.find((guess) => guess.id === funnel.pick);

  const happened = funnel.as_written && funnel.pick === funnel.written;
  const roll = funnel.dice ? decimal(funnel.dice.roll, 3) : "";
  const byDice = happened ? t`The dice rolled ${roll} and landed on` : t`The dice rolled ${roll} and would land on`;
  const byRank = happened ? t`Temperature 0 took` : t`Temperature 0 would take`;
  return (
    <p className="verdict">
      {!funnel.as_written && <strong>{t`What if:`} </strong>}
      {funnel.served?.rolled ? t`${server} does not show its dice. It wrote` : roll ? byDice : byRank}{" "}
      <TokenName text={pick?.text ?? ""} />
      <Drift funnel={funnel} />
    </p>
  );
}

/** What each stage did to this token's guesses. The server runs the funnel again whenever a dial moves. */
export function Funnel({ target }: { target: Target }): ReactNode {
  const { engine } = useModel();
  const dials = useWhatIfDials();
  const [xtcCuts, setXtcCuts] = useDetail("xtc_cuts");
  const [search, setSearch] = useDetail("find");
  const [stage, setStage] = useDetail("stage");
  const { answer, position } = target;
  const {
    reply: funnel,
    answered,
    error,
    waiting,
  } = useReply({ answer, position, dials, search, xtcCuts }, (query) =>
    api.inspect(query, { dials: query.dials, search: query.search, xtc_cuts: query.xtcCuts }),
  );
  const upTo = funnel?.stages.findIndex(({ name }) => name === stage) ?? -1;

  // The guesses that came with the token show at once, and stay if the rest cannot be had.
  if (engine.scores_on_request && !search && (answered?.answer !== answer || answered.position !== position)) {
    return (
      <PartialFunnel target={target}>
        <p className="small" role="status">
          {waiting ? t`Asking ${engine.label} for every score…` : error}
        </p>
      </PartialFunnel>
    );
  }

  return (
    <>
      <div className="funnel-tools">
        <WhichDials />
        <input
          type="search"
          aria-label={t`Find any word`}
          placeholder={t`Find any word`}
          value={search}
          onChange={(event) => setSearch(event.target.value)}
          onKeyDown={(event) => {
            if (event.key !== "Escape" || !search) return;
            event.preventDefault();
            setSearch("");
          }}
        />
      </div>
      <div className="funnel scrolls" aria-busy={waiting}>
        {error && <p className="problem">{error}</p>}
        {funnel && (
          <>
            {funnel.served?.xtc_is_open && (
              <Segments label={t`XTC's two outcomes`} options={XTC_OUTCOMES} value={xtcCuts} onChange={setXtcCuts} />
            )}
            <Stages funnel={funnel} chosen={stage} onChoose={setStage} />
            <div className="funnel-row heads small">
              <span>{t`Rank`}</span>
              <span />
              <Term means={MODELS_ODDS}>{t`The model's odds`}</Term>
              <Term means={AFTER_THE_DIALS}>{upTo < 0 ? t`After the dials` : t`After that stage`}</Term>
            </div>
            <ol>
              {(search ? funnel.found : funnel.guesses).map((guess) => (
                <FunnelRow key={guess.id} target={target} funnel={funnel} guess={guess} upTo={upTo} />
              ))}
              {!search && upTo < 0 && (
                <li className="funnel-row rest">
                  <span />
                  <span className="small">
                    {t`${count(funnel.rest.count)} others, ${count(funnel.rest.kept)} kept`}
                  </span>
                  <OddsBar p={funnel.rest.p} plain />
                  <OddsBar p={funnel.rest.p_after} plain />
                </li>
              )}
            </ol>
          </>
        )}
      </div>
      {funnel?.dice && <DiceLine dice={funnel.dice} pick={funnel.pick} />}
      {funnel && <Verdict funnel={funnel} server={engine.label} />}
      <BranchForm target={target} />
    </>
  );
}
