import { t } from "@lingui/core/macro";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";

const NAMES = {
  layer: [t`Step by layer`, t`Next layer ›`],
  merge: [t`Step by merge`, t`Next merge ›`],
  round: [t`Step by round`, t`Next round ›`],
};

interface Props {
  unit: keyof typeof NAMES;
  at: number;
  /** Whether there is a step after this one. */
  more: boolean;
  everyMs: number;
  onMove: (to: number) => void;
}

/** Back, forward, and forward by itself. */
export function Stepper({ unit, at, more, everyMs, onMove }: Props): ReactNode {
  const [playing, setPlaying] = useState(false);
  const tick = useEffectEvent(() => (more ? onMove(at + 1) : setPlaying(false)));
  useEffect(() => {
    const timer = playing ? setInterval(tick, everyMs) : undefined;
    return () => clearInterval(timer);
  }, [playing, everyMs]);

  return (
    <span className="row" role="group" aria-label={NAMES[unit][0]}>
      <button disabled={at === 0} onClick={() => onMove(at - 1)}>{t`‹ Back`}</button>
      <button className="main" disabled={!more} onClick={() => onMove(at + 1)}>
        {NAMES[unit][1]}
      </button>
      <button
        disabled={!more && at === 0}
        onClick={() => {
          if (!playing && !more) onMove(0);
          setPlaying(!playing);
        }}
      >
        {playing ? t`Pause` : t`Play`}
      </button>
    </span>
  );
}
