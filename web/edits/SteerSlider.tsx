import { t } from "@lingui/core/macro";
import { type CSSProperties, type ReactNode, useEffect, useState } from "react";

import { insideApi } from "../api/inside";
import { messageOf } from "../api/messageOf";
import { asWritten } from "../language/sentences";
import { exact } from "../shared/format";
import { Problem } from "../shared/Problem";
import { isUnmade, useVectors } from "../state/edits";
import { changingLists } from "../state/lists";

const LEAST_RANGE = 3;
const STEP = 0.05;

/** Has the model measure a ready-made pair, for as long as this shows. */
function Measuring({ id }: { id: string }): ReactNode {
  const [error, setError] = useState<string>();
  useEffect(() => {
    const request = new AbortController();
    changingLists(insideApi.makeVector({ ready_made: id }, request.signal)).catch(
      (failure: unknown) => request.signal.aborted || setError(messageOf(failure)),
    );
    return () => request.abort();
  }, [id]);
  if (error) return <Problem>{error}</Problem>;
  return (
    <>
      <progress aria-label={t`Measuring`} /> <span className="small">{t`Trying layers and strengths…`}</span>
    </>
  );
}

interface Props {
  id: string;
  /** A chat keeps its own copy of a vector, which may no longer be listed. */
  keptName: string | undefined;
  strength: number;
  /** With no strength, the slider goes. */
  onChange: (strength?: number) => void;
}

export function SteerSlider({ id, keptName, strength, onChange }: Props): ReactNode {
  const { reply: list } = useVectors();
  const vector = list?.vectors.find((one) => one.id === id);
  const name = asWritten((vector ?? list?.ready_made.find((pair) => pair.id === id))?.name ?? keptName ?? id);
  const limit = vector?.falls_apart_at ?? undefined;
  const range = Math.max(LEAST_RANGE, Math.ceil(1.1 * (limit ?? 0)), Math.abs(strength));
  const sound = limit === undefined ? 1 : (range + limit) / (2 * range);
  return (
    <div className="dial" style={{ "--sound": `${100 * sound}%` } as CSSProperties}>
      <b dir="auto">{name}</b>
      {list && isUnmade(id, list) && keptName === undefined ? (
        <Measuring id={id} />
      ) : (
        <>
          <input
            type="range"
            aria-label={name}
            min={-range}
            max={range}
            step={STEP}
            value={strength}
            onChange={({ target }) => onChange(target.valueAsNumber)}
          />
          <output>× {exact(strength)}</output>
          {limit !== undefined && <span className="small">{t`falls apart from ${exact(limit)}`}</span>}
        </>
      )}
      <button className="plain" aria-label={t`Stop steering with ${name}`} onClick={() => onChange()}>
        ×
      </button>
    </div>
  );
}
