import { t } from "@lingui/core/macro";
import { type ReactNode, useEffect, useRef } from "react";

import { labApi } from "../../api/labs";
import { count, plural } from "../../shared/format";
import { Problem } from "../../shared/Problem";
import { Stepper } from "../../shared/Stepper";
import { useReply } from "../../state/useReply";
import { Boxes } from "./Boxes";

interface Props {
  vocabulary: string;
  word: string;
  /** How many merges have been made. */
  at: number;
  onMove: (at: number) => void;
}

/** How one word became its tokens, by the vocabulary's real merges. */
export function MergeReplay({ vocabulary, word, at, onMove }: Props): ReactNode {
  const { reply, error } = useReply({ vocabulary, word }, labApi.merges);
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => void element.current?.scrollIntoView({ block: "nearest" }), [reply]);
  const steps = reply?.steps ?? [];
  const step = steps[at];
  if (!step) return <Problem>{error}</Problem>;

  const fresh = at === 0 ? -1 : step.tokens.findIndex(({ id }, place) => id !== steps[at - 1]?.tokens[place]?.id);
  const more = at + 1 < steps.length;
  return (
    <div ref={element} className="merge-replay">
      <p className="boxes">
        <Boxes tokens={step.tokens} fresh={fresh} />
      </p>
      <p role="status">
        {at === 0
          ? t`It starts as ${plural(step.tokens.length, "byte")}.`
          : step.rank === null
            ? t`No merge leads further, but the whole word is in the vocabulary, and is looked up.`
            : t`Merge ${at} of ${steps.length - 1}. Of the pairs here, this was learned first (rank ${count(step.rank)}).`}
        {!more && t` Nothing else joins.`}
      </p>
      <Stepper unit="merge" at={at} more={more} everyMs={900} onMove={onMove} />
    </div>
  );
}
