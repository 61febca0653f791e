import "./inspector.css";

import type { ReactNode } from "react";

import { toChips } from "../answer/chips";
import { count, showControls } from "../shared/format";
import { Segments } from "../shared/Segments";
import { TokenLabel } from "../shared/TokenLabel";
import { useWall } from "../state/context";
import type { Tab, Target } from "../state/useFocus";
import { Explore } from "./Explore";
import { Funnel } from "./Funnel";
import { Guesses } from "./Guesses";
import { Sample } from "./Sample";
import { WholeAnswer } from "./WholeAnswer";

const TABS = [
  ["guesses", "Guesses"],
  ["funnel", "Funnel"],
  ["explore", "Explore"],
  ["sample", "Sample"],
  ["whole", "Whole answer"],
] as const;

const LEAD_IN_TOKENS = 8;

/** Which token the panel is about, by the words that lead up to it. */
function Where({ target }: { target: Target }): ReactNode {
  const { focus } = useWall();
  const { of, position, token } = target;
  const leadIn = of.tokens.slice(Math.max(0, position - LEAD_IN_TOKENS), position).map((earlier) => earlier.adds);
  const piece = token.unfinished || of.tokens[position - 1]?.unfinished;
  const whole = piece && toChips(of.tokens).find((chip) => chip.end > position)?.text;
  return (
    <div className="where">
      <span className="quiet">Token {count(position + 1)}</span>
      <span className="lead-in">
        <span dir="auto">
          {whole ? "a piece of " : showControls(leadIn.join(""))}
          <b>{whole ? <bdi>{whole}</bdi> : <TokenLabel text={token.text} />}</b>
        </span>
      </span>
      {focus.pinned && (
        <button className="push" onClick={() => focus.look({ pinned: undefined, tab: "guesses" })}>
          Latest
        </button>
      )}
    </div>
  );
}

/** Everything about one token, or its answer, beside the text. */
export function Panel(): ReactNode {
  const { focus } = useWall();
  const { tab, target } = focus;
  const key = target && `${target.answer} ${target.position}`;
  const open = (next: Tab): void => {
    // These two set the model to work, so they stay on one token: the first, unless one is pinned.
    const settles = (next === "explore" || next === "sample") && target && !focus.pinned;
    focus.look({ tab: next, ...(settles && { pinned: { answer: target.answer, position: 0 } }) });
  };

  return (
    <aside className="panel" aria-label="The token">
      <Segments label="What to show" options={TABS} value={tab} onChange={open} />
      {target ? (
        <>
          {tab !== "whole" && <Where target={target} />}
          {tab === "guesses" && <Guesses target={target} />}
          {tab === "funnel" && <Funnel target={target} />}
          {tab === "explore" && (focus.pinned ? <Explore key={key} target={target} /> : <PickOne />)}
          {tab === "sample" && (focus.pinned ? <Sample key={key} target={target} /> : <PickOne />)}
          {tab === "whole" && <WholeAnswer answer={target.of} />}
        </>
      ) : (
        <p className="waiting quiet">The model's guesses for each token show here, with their odds.</p>
      )}
    </aside>
  );
}

function PickOne(): ReactNode {
  return <p className="waiting quiet">Click a token of the answer to start from.</p>;
}
