import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { Reading } from "../../reading/Reading";
import { TextBox } from "../../shared/TextBox";
import { setDetail, useLabState } from "../../state/useDetail";
import { Lab } from "../Lab";
import { USUAL_READING } from "../states";
import { Swap } from "./Swap";
import { USUAL_SWAP } from "./swaps";

export function ReadingLab(): ReactNode {
  const { state, set: setText } = useLabState(USUAL_READING);
  const set = (change: Partial<typeof USUAL_READING>): void => {
    setText({ swap: false, ...change });
    setDetail("read_at", -1);
  };
  return (
    <Lab
      title={t`Read a text`}
      looking={t`The model writes nothing here. It guesses each token of your text from those before it, and the colour shows what odds it gave to the one that came.`}
      tries={[
        [t`One odd word`, () => set(USUAL_READING)],
        [
          t`The second time is easy`,
          () => set({ text: "Purple ladders sing on Tuesdays. Purple ladders sing on Tuesdays." }),
        ],
        [t`A bug`, () => set({ text: "def add(a, b):\n    return a - b" })],
        [t`Change one word`, () => set({ ...USUAL_SWAP, swap: true })],
      ]}
    >
      {state.swap ? (
        <Swap state={state} set={setText} />
      ) : (
        <TextBox label={t`Any text`} value={state.text} onChange={(text) => set({ text })} />
      )}
      {!state.swap && state.text && (
        <section className="card" aria-label={t`Its surprise`}>
          <Reading source={{ text: state.text }} />
        </section>
      )}
    </Lab>
  );
}
