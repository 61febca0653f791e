import { type ReactNode, useEffect, useEffectEvent, useState } from "react";

interface Props {
  noun: string;
  at: number;
  /** Whether there is a step after this one. */
  more: boolean;
  everyMs: number;
  onMove: (to: number) => void;
}

/** Back, forward, and forward by itself. */
export function Stepper({ noun, at, more, everyMs, onMove }: Props): ReactNode {
  const [playing, setPlaying] = useState(false);
  const tick = useEffectEvent(() => (more ? onMove(at + 1) : setPlaying(false)));
  useEffect(() => {
    const timer = playing ? setInterval(tick, everyMs) : undefined;
    return () => clearInterval(timer);
  }, [playing, everyMs]);

  return (
    <span className="row" role="group" aria-label={`Step by ${noun}`}>
      <button disabled={at === 0} onClick={() => onMove(at - 1)}>
        ‹ Back
      </button>
      <button className="main" disabled={!more} onClick={() => onMove(at + 1)}>
        Next {noun} ›
      </button>
      <button
        disabled={!more && at === 0}
        onClick={() => {
          if (!playing && !more) onMove(0);
          setPlaying(!playing);
        }}
      >
        {playing ? "Pause" : "Play"}
      </button>
    </span>
  );
}
