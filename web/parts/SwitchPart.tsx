import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { UnderEdits } from "../edits/UnderEdits";
import { useEditsInHand, withPart } from "../state/edits";
import { once } from "../state/once";
import type { Target } from "../state/useFocus";

export function SwitchPart({ part }: { part: string }): ReactNode {
  const { edits, tryOut } = useEditsInHand();
  const isOff = edits.off.includes(part);
  return (
    <button
      className="push"
      onClick={() => void once("switch a part", () => Promise.resolve(tryOut(withPart(edits, part, !isOff))))}
    >
      {isOff ? t`Switch on` : t`Switch off`}
    </button>
  );
}

/** The target's guesses with a part off. */
export function WithoutPart({ target, part }: { target: Target; part: string }): ReactNode {
  const { edits } = useEditsInHand();
  // The figures beside these come from the edits that wrote the answer, so those stay unless others are in hand.
  const base = edits.off.length + edits.steer.length > 0 ? edits : (target.of.model.edits ?? edits);
  const without = withPart(base, part, true);
  return (
    <UnderEdits
      target={target}
      edits={without}
      name={without.off.length + without.steer.length > 1 ? t`Without it, and with the other edits` : t`Without it`}
    />
  );
}
