import "./inspector.css";

import type { ReactNode } from "react";

import { Whiteboard } from "../book/Whiteboard";
import { Segments } from "../shared/Segments";
import { useWall } from "../state/context";
import type { Tab } from "../state/useFocus";
import { BranchButton } from "./Branching";
import { Explore } from "./Explore";
import { Funnel } from "./Funnel";
import { GuessList } from "./GuessList";
import { Sample } from "./Sample";
import { Where } from "./Where";
import { WholeAnswer } from "./WholeAnswer";

const TABS = [
  ["guesses", "Guesses"],
  ["funnel", "Funnel"],
  ["explore", "Explore"],
  ["sample", "Sample"],
  ["whole", "Whole answer"],
  ["notes", "Whiteboard"],
] as const;

/** Everything about one token, or its answer, beside the text. */
export function Panel({ onSource }: { onSource: (answer: number) => void }): ReactNode {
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
      {tab === "notes" ? (
        <Whiteboard onSource={onSource} />
      ) : target ? (
        <>
          {tab !== "whole" && <Where target={target} focus={focus} />}
          {tab === "guesses" && (
            <GuessList
              token={target.token}
              name={(guess) => <BranchButton target={target} guess={guess} />}
              announce={!!focus.pinned}
              hint="Click a guess to go on from it."
            />
          )}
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
