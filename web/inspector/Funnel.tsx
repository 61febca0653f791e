import { type ReactNode, useState } from "react";

import { api } from "../api/client";
import type { Inspection } from "../api/types";
import { useWhatIfDials } from "../dials/inHand";
import { count } from "../shared/format";
import { OddsBar } from "../shared/OddsBar";
import { Term } from "../shared/Term";
import { TokenLabel } from "../shared/TokenLabel";
import type { Target } from "../state/useFocus";
import { useLatestReply } from "../state/useLatestReply";
import { BranchForm } from "./Branching";
import { DiceLine } from "./DiceLine";
import { FunnelRow } from "./FunnelRow";
import { Stages } from "./Stages";
import { AFTER_THE_DIALS, MODELS_ODDS } from "./terms";
import { WhichDials } from "./WhichDials";

function Verdict({ funnel }: { funnel: Inspection }): ReactNode {
  const pick = funnel.guesses.find((guess) => guess.id === funnel.pick);
  const how = funnel.dice ? `The dice rolled ${funnel.dice.roll.toFixed(3)} and` : "Temperature 0";
  const verbs = funnel.dice ? ["landed on", "would land on"] : ["took", "would take"];
  const happened = funnel.as_written && funnel.pick === funnel.written;
  return (
    <p className="verdict">
      {!funnel.as_written && <strong>What if: </strong>}
      {how} {verbs[happened ? 0 : 1]}{" "}
      <b>
        <TokenLabel text={pick?.text ?? ""} />
      </b>
      {!funnel.matches_stored && <span className="problem"> These recomputed odds differ from the stored ones.</span>}
    </p>
  );
}

/** What each stage did to this token's guesses. The server runs the funnel again whenever a dial moves. */
export function Funnel({ target }: { target: Target }): ReactNode {
  const dials = useWhatIfDials();
  const [search, setSearch] = useState("");
  const [stage, setStage] = useState<string>();
  const { answer, position } = target;
  const {
    reply: funnel,
    error,
    waiting,
  } = useLatestReply({ answer, position, dials, search }, (query) => api.inspect(query, query.dials, query.search));
  const upTo = funnel?.stages.findIndex(({ name }) => name === stage) ?? -1;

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
      {funnel && <Verdict funnel={funnel} />}
      <BranchForm target={target} />
    </>
  );
}
