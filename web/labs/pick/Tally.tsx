import type { ReactNode } from "react";

import type { Draws, Verdict } from "../../api/labs";
import { count, showControls } from "../../shared/format";
import { TokenLabel } from "../../shared/TokenLabel";
import { Bar, TextBox } from "../Lab";
import type { CAPITAL_KEY } from "./wrongCity";

const SHOWN = 6;
const MARKS: Record<Verdict, string> = { right: "✓", wrong: "✗", junk: "?" };

/** How 200 rolls of the next token came out. */
export function Tally({ draws: { samples, groups, totals } }: { draws: Draws }): ReactNode {
  const rest = groups.slice(SHOWN);
  const restCount = rest.reduce((sum, group) => sum + group.count, 0);
  return (
    <div className="drawn-tally">
      <p className="lab-lead" role="status">
        {totals
          ? Object.entries(MARKS).map(([verdict, mark]) => (
              <span key={verdict} data-verdict={verdict}>
                {mark} <b>{totals[verdict as Verdict]}</b> {verdict}{" "}
              </span>
            ))
          : `${count(groups.length)} different in ${samples} rolls`}
      </p>
      <ol>
        {groups.slice(0, SHOWN).map(({ id, text, count: drawn, goes_on = "", verdict }) => (
          <Bar
            key={id}
            share={drawn / samples}
            label={
              <>
                {verdict && `${MARKS[verdict]} `}
                <TokenLabel text={text} />
                <span className="small">{goes_on.startsWith(text) && showControls(goes_on.slice(text.length))}</span>
              </>
            }
          >
            {drawn}
          </Bar>
        ))}
        {rest.length > 0 && (
          <Bar label={<span className="small">{count(rest.length)} others</span>} share={restCount / samples}>
            {restCount}
          </Bar>
        )}
      </ol>
    </div>
  );
}

type Key = typeof CAPITAL_KEY;

export function KeyEditor({ value, onChange }: { value: Key; onChange: (change: Partial<Key>) => void }): ReactNode {
  return (
    <details>
      <summary className="small">What counts as right, wrong and junk</summary>
      <p className="small">
        A token may be only the start of a name, so the model goes on from it for four tokens, with no dice. The first
        word from these lists decides. Junk is all else, also a sensible start that has named nothing yet. With no right
        answer, nothing is judged.
      </p>
      <TextBox
        label="Right answers, with commas between"
        value={value.right}
        onChange={(right) => onChange({ right })}
      />
      <TextBox label="Wrong answers" value={value.wrong} onChange={(wrong) => onChange({ wrong })} />
    </details>
  );
}
