import "../symbols.css";
import "./loop.css";

import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import type { Model } from "../../api/types";
import { Fold, setFold, useIsOpen } from "../../shared/Fold";
import { useLabState } from "../../state/useDetail";
import { Lab } from "../Lab";
import { TO_RUN_A_TEXT, whyOff } from "../whyOff";
import { USUAL_ROUNDS } from "../states";
import { Ceiling } from "./Ceiling";
import { USUAL_CEILING } from "./ceilingChoice";
import { Rounds } from "./Rounds";

const USUAL = { ...USUAL_ROUNDS, ...USUAL_CEILING };

export function LoopLab({ model }: { model: Model | undefined }): ReactNode {
  const { state, set } = useLabState(USUAL);
  const off = whyOff(model, TO_RUN_A_TEXT);
  // The ceiling starts unfolded where it is all that can be shown, or where the link chose one.
  const unfolded =
    off !== "" || Object.entries(USUAL_CEILING).some(([name, usual]) => state[name as keyof typeof USUAL] !== usual);
  const showsCeiling = useIsOpen("ceiling", unfolded);
  const ceilingFor = (change: Partial<typeof USUAL_CEILING>) => (): void => {
    set({ ...USUAL_CEILING, ...change });
    setFold("ceiling", true);
  };
  const fourRounds = [t`Four rounds, beside this machine's ceiling`, () => set({ rounds: 4, ideal: true })] as const;
  return (
    <Lab
      title={t`The generation loop`}
      looking={t`First the model reads your whole text at once: the prefill. Each later round, a decode, takes in only the newest token, because the KV cache keeps the work on earlier ones. It must still read every weight, and that sets the speed.`}
      tries={[
        ...(off ? [] : [fourRounds]),
        [t`8B after 32,000 tokens`, ceilingFor({ context: 32_000 })],
        [t`70B on one H100`, ceilingFor({ model: "llama-3.1-70b" })],
        [t`70B on two`, ceilingFor({ model: "llama-3.1-70b", devices: 2 })],
      ]}
    >
      {off ? <p className="quiet">{off}</p> : <Rounds chosen={state} set={set} />}
      <Fold
        className="ceiling-fold"
        title={t`The ideal ceiling, for any model on any device`}
        name="ceiling"
        startsOpen={unfolded}
      >
        {showsCeiling && <Ceiling chosen={state} set={set} loaded={off ? undefined : model} />}
      </Fold>
    </Lab>
  );
}
