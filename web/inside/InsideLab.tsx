import "./inside.css";

import type { ReactNode } from "react";

import { Lab } from "../labs/Lab";
import { TextBox } from "../labs/TextBox";
import { useLink } from "../labs/useLink";
import { INSIDE_TABS } from "../state/address";
import { InsidePart } from "./Inside";
import { Trip } from "./Trip";

const USUAL = { text: "The capital of Italy is Rome. The capital of France is", part: "", layer: 0, head: 0 };

export function InsideLab(): ReactNode {
  const { state, set, link } = useLink("inside", USUAL);
  const spot = { text: state.text, picked: [] };
  // A link that names a layer or a head, and no part, is about attention.
  const part = INSIDE_TABS.find((tab) => tab === state.part) ?? (state.layer || state.head ? "attention" : "inside");
  return (
    <Lab
      title="Inside"
      looking="The last token of your text goes through the model's layers, one after another, and comes out as the guess for the next. Click a part of the picture to open it."
      tries={[
        ["Watch a fact form", () => set(USUAL)],
        [
          "Copying a name",
          () =>
            set({
              ...USUAL,
              part: "attention",
              text: "Mrs Quillfeather opened the door. “Good morning,” said Mrs Quill",
            }),
        ],
        [
          "Who gets the ball?",
          () => set({ ...USUAL, text: "When Mary and John went to the park, John gave the ball to" }),
        ],
      ]}
      link={link}
    >
      <TextBox label="Any start of a text" value={state.text} onChange={(text) => set({ text })} />
      <Trip spot={spot} opened={part} onOpen={(next) => set({ part: next })} />
      <section className="card" aria-label="The part that is open">
        <InsidePart part={part} spot={spot} heads={state} onHeads={set} />
      </section>
    </Lab>
  );
}
