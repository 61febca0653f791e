import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { count } from "../shared/format";
import { Term } from "../shared/Term";
import { useModel } from "../state/server";
import { bookTable } from "../state/tables";
import { useBookSetup } from "../state/useBookSetup";
import { WholeField } from "./NumberField";

const SMALLEST = 64;

/** Two notches to each doubling: 64, 96, 128, 192 and so on. */
function notchesUpTo(context: number): number[] {
  const notches = [];
  for (let size = SMALLEST; size < context; size *= 2) notches.push(size, 1.5 * size);
  return [...notches.filter((size) => size < context), context];
}

export function ContextDial(): ReactNode {
  const model = useModel();
  const { setup, set } = useBookSetup();
  const context = setup.context ?? model.context;
  const notches = notchesUpTo(model.context);
  const setContext = (size: number | null | undefined): void =>
    set({ context: size === model.context ? null : (size ?? null) });
  return (
    <div className="dial context" data-dial="context">
      <div className="dial-head">
        <b>
          <Term
            means={t`The most tokens that the model sees at once. Shrink it, and old messages drop out. Type a size larger than the model's to plan for another model.`}
          >{t`Context`}</Term>
        </b>
        <WholeField label={t`Context, typed`} value={context} {...bookTable().context} onChange={setContext} />
      </div>
      <input
        type="range"
        aria-label={t`Context`}
        aria-valuetext={t`${count(context)} tokens`}
        max={notches.length - 1}
        value={Math.max(
          0,
          notches.findLastIndex((size) => size <= context),
        )}
        onChange={({ target }) => setContext(notches[target.valueAsNumber])}
      />
      <p className="dial-help small">{context > model.context && t`Only for counting`}</p>
    </div>
  );
}
