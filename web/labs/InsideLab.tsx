import "../inside/inside.css";

import type { ReactNode } from "react";

import { Inside } from "../inside/Inside";
import { Trip } from "../inside/Trip";
import { TextBox } from "../shared/TextBox";
import { INSIDE_TABS } from "../state/address";
import { useLabState } from "../state/useDetail";
import { Lab } from "./Lab";

const USUAL = { text: "The capital of Italy is Rome. The capital of France is", part: "inside" };

export function InsideLab(): ReactNode {
  const { state, set } = useLabState(USUAL);
  const spot = { text: state.text, picked: [] };
  const part = INSIDE_TABS.find((tab) => tab === state.part) ?? "inside";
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
    >
      <TextBox label="Any start of a text" value={state.text} onChange={(text) => set({ text })} />
      <Inside part={part} spot={spot}>
        <Trip spot={spot} opened={part} onOpen={(next) => set({ part: next })} />
      </Inside>
    </Lab>
  );
}
