import type { ReactNode } from "react";

import { Reading } from "../reading/Reading";
import { TextBox } from "../shared/TextBox";
import { setDetail, useLabState } from "../state/useDetail";
import { Lab } from "./Lab";

const USUAL = { text: "It was raining hard when I left the house, so I took my trombone." };

export function ReadingLab(): ReactNode {
  const { state, set: setText } = useLabState(USUAL);
  const set = (change: typeof USUAL): void => {
    setText(change);
    setDetail("read_at", -1);
  };
  return (
    <Lab
      title="Read a text"
      looking="The model writes nothing here. It guesses each token of your text from those before it, and the colour shows what odds it gave to the one that came."
      tries={[
        ["One odd word", () => set(USUAL)],
        [
          "The second time is easy",
          () => set({ text: "Purple ladders sing on Tuesdays. Purple ladders sing on Tuesdays." }),
        ],
        ["A bug", () => set({ text: "def add(a, b):\n    return a - b" })],
      ]}
    >
      <TextBox label="Any text" value={state.text} onChange={(text) => set({ text })} />
      {state.text && (
        <section className="card" aria-label="Its surprise">
          <Reading source={{ text: state.text }} />
        </section>
      )}
    </Lab>
  );
}
