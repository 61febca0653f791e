import "../inside/inside.css";

import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { Inside } from "../inside/Inside";
import { Trip } from "../inside/Trip";
import { TextBox } from "../shared/TextBox";
import { INSIDE_TABS } from "../state/address";
import { useLabState } from "../state/useDetail";
import { Lab } from "./Lab";
import { USUAL_INSIDE } from "./states";

export function InsideLab(): ReactNode {
  const { state, set } = useLabState(USUAL_INSIDE);
  const spot = { text: state.text, picked: [] };
  const part = INSIDE_TABS.find((tab) => tab === state.part) ?? "inside";
  return (
    <Lab
      title={t`Inside`}
      looking={t`The last token of your text goes through the model's layers, one after another, and comes out as the guess for the next. Click a part of the picture to open it.`}
      tries={[
        [t`Watch a fact form`, () => set(USUAL_INSIDE)],
        [
          t`Copying a name`,
          () =>
            set({
              ...USUAL_INSIDE,
              part: "attention",
              text: "Mrs Quillfeather opened the door. “Good morning,” said Mrs Quill",
            }),
        ],
        [
          t`Who gets the ball?`,
          () => set({ ...USUAL_INSIDE, text: "When Mary and John went to the park, John gave the ball to" }),
        ],
      ]}
    >
      <TextBox label={t`Any start of a text`} value={state.text} onChange={(text) => set({ text })} />
      <Inside part={part} spot={spot}>
        <Trip spot={spot} opened={part} onOpen={(next) => set({ part: next })} />
      </Inside>
    </Lab>
  );
}
