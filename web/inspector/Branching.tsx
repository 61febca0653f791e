import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import type { NamedToken } from "../api/types";
import { showControls } from "../shared/format";
import { LineForm } from "../shared/LineForm";
import { TokenLabel } from "../shared/TokenLabel";
import * as actions from "../state/actions";
import { useModel } from "../state/server";
import type { Target } from "../state/useFocus";

interface Props {
  target: Target;
  guess: NamedToken;
  /** The tokens between the target's position and this guess. */
  through?: number[];
}

/** A guess's text. Clicking it takes the road not taken. */
export function BranchButton({ target, guess, through = [] }: Props): ReactNode {
  const model = useModel();
  if (!model.engine.goes_on) return <TokenLabel text={guess.text} />;
  return (
    <button
      className="bare branch"
      title={t`Go on from “${showControls(guess.text)}”, token ${guess.id}`}
      onClick={() => void actions.branch(target, { tokens: [...through, guess.id] })}
    >
      <TokenLabel text={guess.text} />
    </button>
  );
}

export function BranchForm({ target }: { target: Target }): ReactNode {
  // A word's token carries the space in front of it, which nobody thinks to type.
  const spaced = (text: string): string =>
    /^ \S/.test(target.token.text) && /^[\p{L}\p{N}]/u.test(text) ? ` ${text}` : text;
  return (
    <LineForm
      label={t`Or put your own words here`}
      button={t`Go on`}
      onSubmit={(text) => actions.branch(target, { text: spaced(text) })}
    />
  );
}
