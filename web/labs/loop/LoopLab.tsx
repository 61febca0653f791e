import type { ReactNode } from "react";

import type { Model } from "../../api/types";
import { shortName } from "../../shared/format";
import { Lab, TextBox } from "../Lab";
import { useLink } from "../useLink";
import { whyNoModel } from "../whyNoModel";
import { Ceiling, USUAL_CEILING } from "./Ceiling";
import { Rounds } from "./Rounds";

const USUAL = { text: "Once upon a time, in a small town by the sea, there", rounds: 0, ...USUAL_CEILING };

export function LoopLab({ model }: { model: Model | undefined }): ReactNode {
  const { state, set, link } = useLink("loop", USUAL);
  const off = whyNoModel(model);
  const loaded = off ? undefined : model;
  return (
    <Lab
      title="The generation loop"
      looking="First the model reads your whole text at once: the prefill. Then each round, a decode, takes in just the newest token, because the work on earlier ones is kept in the KV cache. Even so it must read every weight, and that reading sets the speed."
      tries={[
        ...(loaded
          ? [
              [
                "Four rounds, beside this machine's ceiling",
                () => set({ ...USUAL, rounds: 4, model: "loaded", device: "this-machine", context: 12 }),
              ] as const,
            ]
          : []),
        ["8B after 32,000 tokens", () => set({ ...USUAL_CEILING, context: 32_000 })],
        ["70B on one H100", () => set({ ...USUAL_CEILING, model: "llama-3.1-70b" })],
        ["70B on two", () => set({ ...USUAL_CEILING, model: "llama-3.1-70b", devices: 2 })],
      ]}
      link={link}
    >
      <div className="side-by-side">
        <section className="card" aria-label="The real model">
          <h3>{loaded ? `${shortName(loaded.name)}, here and now` : "The real model"}</h3>
          {loaded ? (
            <>
              <TextBox label="Any start of a text" value={state.text} onChange={(text) => set({ text, rounds: 0 })} />
              <Rounds text={state.text} wanted={state.rounds} onMove={(rounds) => set({ rounds })} />
            </>
          ) : (
            <p className="quiet">{off}</p>
          )}
        </section>
        <Ceiling chosen={state} set={set} loaded={loaded} />
      </div>
    </Lab>
  );
}
