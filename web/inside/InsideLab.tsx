import "./inside.css";

import type { ReactNode } from "react";

import { Lab } from "../labs/Lab";
import { TextBox } from "../labs/TextBox";
import { useLink } from "../labs/useLink";
import { Attention } from "./Attention";
import { Lens } from "./Lens";

const USUAL = { text: "The capital of Italy is Rome. The capital of France is", layer: 0, head: 0 };

export function InsideLab(): ReactNode {
  const { state, set, link } = useLink("inside", USUAL);
  const spot = { text: state.text, picked: [] };
  return (
    <Lab
      title="Inside"
      looking="The last token of your text goes through the model's layers, one after another, and comes out as the guess for the next. On the wall, the Inside tab shows this for any token of an answer."
      tries={[
        ["Watch a fact form", () => set(USUAL)],
        [
          "Copying a name",
          () => set({ ...USUAL, text: "Mrs Quillfeather opened the door. “Good morning,” said Mrs Quill" }),
        ],
        [
          "Who gets the ball?",
          () => set({ ...USUAL, text: "When Mary and John went to the park, John gave the ball to" }),
        ],
      ]}
      link={link}
    >
      <TextBox label="Any start of a text" value={state.text} onChange={(text) => set({ text })} />
      <div className="side-by-side">
        <section className="card" aria-label="Layer by layer">
          <h3>The guess, layer by layer</h3>
          <Lens spot={spot} />
        </section>
        <section className="card" aria-label="Attention">
          <h3>Where it looked</h3>
          <Attention spot={spot} heads={state} onChange={set} />
        </section>
      </div>
    </Lab>
  );
}
