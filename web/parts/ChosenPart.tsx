import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { insideApi, type PartEffect } from "../api/inside";
import { labApi } from "../api/labs";
import { percent, signed } from "../shared/format";
import { TokenLabel } from "../shared/TokenLabel";
import { partLabel } from "../state/edits";
import { useModel } from "../state/server";
import type { Target } from "../state/useFocus";
import { NOTHING, useReply } from "../state/useReply";
import { mostAttended } from "./attended";
import { SwitchPart, WithoutPart } from "./SwitchPart";

const PUSHES_NAMED = 4;

/** What one part looked at and pushed, and the guesses without it. */
export function ChosenPart({ target, effect: { part, direct } }: { target: Target; effect: PartEffect }): ReactNode {
  const { mixers } = useModel();
  const place = { answer: target.answer, position: target.position };
  const [kind, layer, head] = part.split(/[:.]/);
  const pushes = useReply({ place, part }, () => (kind === "mixer" ? NOTHING : insideApi.pushes(place, part)));
  const looks = useReply({ place, part }, () =>
    kind === "mlp" || mixers[Number(layer)] !== "attention"
      ? NOTHING
      : labApi.attention(place, Number(layer), head === undefined ? null : Number(head)),
  );
  const pushed = (way: "up" | "down"): ReactNode =>
    pushes.reply?.[way].slice(0, PUSHES_NAMED).map(({ id, text }) => <TokenLabel key={id} text={text} />);
  return (
    <section className="chosen-part stack" aria-label={t`The chosen part`}>
      <div className="row">
        <b>{partLabel(part)}</b>
        <span className="quiet">{t`direct share ${signed(direct)}`}</span>
        {looks.reply && !looks.waiting && (
          <span>
            <span className="quiet">{t`looks at`} </span>
            {mostAttended(looks.reply.shares).map(({ place: at, share }) => (
              <span key={at} title={percent(share)}>
                <TokenLabel text={looks.reply?.texts[at] ?? ""} />
              </span>
            ))}
          </span>
        )}
        {pushes.reply && !pushes.waiting && (
          <span>
            <span className="quiet">{t`raises`} </span>
            {pushed("up")}
            <span className="quiet">{t`lowers`} </span>
            {pushed("down")}
          </span>
        )}
        <SwitchPart part={part} />
      </div>
      <WithoutPart target={target} part={part} />
    </section>
  );
}
