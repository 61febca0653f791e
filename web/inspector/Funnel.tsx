import type { ReactNode } from "react";

import { api } from "../api/client";
import type { Inspection } from "../api/types";
import { useWhatIfDials } from "../dials/inHand";
import { count, percent } from "../shared/format";
import { OddsBar } from "../shared/OddsBar";
import { Segments } from "../shared/Segments";
import { Term } from "../shared/Term";
import { TokenLabel } from "../shared/TokenLabel";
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
  [true, "If XTC cuts"],
  [false, "If it does not"],
] as const;

function Drift({ funnel }: { funnel: Inspection }): ReactNode {
  if (funnel.matches_stored) return null;
  if (!funnel.served) return <span className="problem"> These recomputed odds differ from the stored ones.</span>;
  return (
    <span className="small">
      {" "}
      These odds differ by up to {percent(funnel.served.drift)} from those reported while writing.
    </span>
  );
}

function Verdict({ funnel, server }: { funnel: Inspection; server: string }): ReactNode {
  const pick = funnel.guesses.find((guess) => guess.id === funnel.pick);
  const how = funnel.dice ? `The dice rolled ${funnel.dice.roll.toFixed(3)} and` : "Temperature 0";
  const verbs = funnel.dice ? ["landed on", "would land on"] : ["took", "would take"];
  const happened = funnel.as_written && funnel.pick === funnel.written;
  return (
    <p className="verdict">
      {!funnel.as_written && <strong>What if: </strong>}
      {funnel.served?.rolled ? `${server} does not show its dice. It wrote` : `${how} ${verbs[happened ? 0 : 1]}`}{" "}
      <b>
        <TokenLabel text={pick?.text ?? ""} />
      </b>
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
          {waiting ? `Asking ${engine.label} for every score…` : error}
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
          aria-label="Find any word"
          placeholder="Find any word"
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
              <Segments label="XTC's two outcomes" options={XTC_OUTCOMES} value={xtcCuts} onChange={setXtcCuts} />
            )}
            <Stages funnel={funnel} chosen={stage} onChoose={setStage} />
            <div className="funnel-row heads small">
              <span>Rank</span>
              <span />
              <Term means={MODELS_ODDS}>The model's odds</Term>
              <Term means={AFTER_THE_DIALS}>{upTo < 0 ? "After the dials" : "After that stage"}</Term>
            </div>
            <ol>
              {(search ? funnel.found : funnel.guesses).map((guess) => (
                <FunnelRow key={guess.id} target={target} funnel={funnel} guess={guess} upTo={upTo} />
              ))}
              {!search && upTo < 0 && (
                <li className="funnel-row rest">
                  <span />
                  <span className="small">
                    {count(funnel.rest.count)} others, {count(funnel.rest.kept)} kept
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
