import type { ReactNode } from "react";

import { Lab } from "../labs/Lab";
import { TextBox } from "../labs/TextBox";
import { useLink } from "../labs/useLink";
import { Reading } from "./Reading";

const USUAL = { text: "It was raining hard when I left the house, so I took my trombone." };

export function ReadingLab(): ReactNode {
  const { state, set, link } = useLink("read", USUAL);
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
      link={link}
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
