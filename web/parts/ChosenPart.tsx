import type { ReactNode } from "react";

import { insideApi, type PartEffect } from "../api/inside";
import { labApi } from "../api/labs";
import { UnderEdits } from "../edits/UnderEdits";
import { percent, signed } from "../shared/format";
import { TokenLabel } from "../shared/TokenLabel";
import { partLabel, useEditsInHand, withPart } from "../state/edits";
import { once } from "../state/once";
import type { Target } from "../state/useFocus";
import { NOTHING, useReply } from "../state/useReply";
import { mostAttended } from "./attended";

const PUSHES_NAMED = 4;

/** What one part looked at and pushed, and the guesses without it. */
export function ChosenPart({ target, effect: { part, direct } }: { target: Target; effect: PartEffect }): ReactNode {
  const { edits, tryOut } = useEditsInHand();
  const place = { answer: target.answer, position: target.position };
  const [kind, layer, head] = part.split(/[:.]/);
  const pushes = useReply({ place, part }, () => (kind === "mixer" ? NOTHING : insideApi.pushes(place, part)));
  const looks = useReply({ place, part }, () =>
    kind === "mlp" ? NOTHING : labApi.attention(place, Number(layer), head === undefined ? null : Number(head)),
  );
  const isOff = edits.off.includes(part);
  const pushed = (way: "up" | "down"): ReactNode =>
    pushes.reply?.[way].slice(0, PUSHES_NAMED).map(({ id, text }) => <TokenLabel key={id} text={text} />);
  // Its figures above come from the edits that wrote the answer, so those stay unless others are in hand.
  const base = edits.off.length + edits.steer.length > 0 ? edits : (target.of.model.edits ?? edits);
  const without = withPart(base, part, true);
  return (
    <section className="chosen-part stack" aria-label="The chosen part">
      <div className="row">
        <b>{partLabel(part)}</b>
        <span className="quiet">direct share {signed(direct)}</span>
        {looks.reply && !looks.waiting && (
          <span>
            <span className="quiet">looks at </span>
            {mostAttended(looks.reply.shares).map(({ place: at, share }) => (
              <span key={at} title={percent(share)}>
                <TokenLabel text={looks.reply?.texts[at] ?? ""} />
              </span>
            ))}
          </span>
        )}
        {pushes.reply && !pushes.waiting && (
          <span>
            <span className="quiet">raises </span>
            {pushed("up")}
            <span className="quiet">lowers </span>
            {pushed("down")}
          </span>
        )}
        <button
          className="push"
          onClick={() => void once("switch a part", () => Promise.resolve(tryOut(withPart(edits, part, !isOff))))}
        >
          {isOff ? "Switch on" : "Switch off"}
        </button>
      </div>
      <UnderEdits
        target={target}
        edits={without}
        name={without.off.length + without.steer.length > 1 ? "Without it, and with the other edits" : "Without it"}
      />
    </section>
  );
}
