import "./inspector.css";

import type { ReactNode } from "react";

import type { Model } from "../api/types";
import { Whiteboard } from "../book/Whiteboard";
import { Inside } from "../inside/Inside";
import { Segments } from "../shared/Segments";
import type { Tab } from "../state/address";
import { look, useWallFocus } from "../state/looking";
import { useModel } from "../state/server";
import type { Target } from "../state/useFocus";
import { BranchButton } from "./Branching";
import { Explore } from "./Explore";
import { Funnel } from "./Funnel";
import { GuessList } from "./GuessList";
import { PartialFunnel } from "./PartialFunnel";
import { Sample } from "./Sample";
import { Where } from "./Where";
import { WholeAnswer } from "./WholeAnswer";

const TABS = [
  ["guesses", "Guesses"],
  ["funnel", "Funnel"],
  ["explore", "Explore"],
  ["sample", "Sample"],
  ["inside", "Inside"],
  ["whole", "Whole answer"],
  ["notes", "Whiteboard"],
] as const;

function whyOff(tab: Tab, { of }: Target, { engine, name, revision }: Model): string {
  if (tab === "guesses" || tab === "whole") return "";
  if (of.model.name !== name || of.model.revision !== revision)
    return `Another model wrote this: ${of.model.name}. Switch to it to look further.`;
  if (tab === "inside" && !engine.every_score) return `This needs every layer, and ${engine.label} shows none.`;
  if (!engine.odds) return `${engine.label} reports no odds here.`;
  if (tab === "sample" && !engine.every_score)
    return `This needs every token's score, and ${engine.label} reports only its best guesses.`;
  return tab === "explore" && !engine.goes_on ? `${engine.label} cannot go on from the middle of an answer.` : "";
}

/** Everything about one token, or its answer, beside the text. */
export function Panel(): ReactNode {
  const model = useModel();
  const focus = useWallFocus();
  const { tab, target } = focus;
  const key = target && `${target.answer} ${target.position}`;
  const off = target && whyOff(tab, target, model);
  const open = (next: Tab): void => {
    // These set the model to work, so they stay on one token: the first, unless one is pinned.
    const settles = ["explore", "sample", "inside"].includes(next) && target && !focus.pinned;
    look({ tab: next, ...(settles && { pinned: { answer: target.answer, position: 0 } }) });
  };

  return (
    <aside className="panel" aria-label="The token">
      <Segments label="What to show" options={TABS} value={tab} onChange={open} />
      {tab === "notes" ? (
        <Whiteboard />
      ) : off ? (
        <p className="waiting quiet">{off}</p>
      ) : target ? (
        <>
          {tab !== "whole" && <Where target={target} focus={focus} />}
          {tab === "guesses" && (
            <GuessList
              token={target.token}
              name={(guess) => <BranchButton target={target} guess={guess} />}
              announce={!!focus.pinned}
              hint={whyOff("explore", target, model) ? "" : "Click a guess to go on from it."}
            />
          )}
          {tab === "funnel" &&
            (model.engine.every_score ? <Funnel target={target} /> : <PartialFunnel target={target} />)}
          {tab === "explore" && (focus.pinned ? <Explore key={key} target={target} /> : <PickOne />)}
          {tab === "sample" && (focus.pinned ? <Sample key={key} target={target} /> : <PickOne />)}
          {tab === "inside" && (focus.pinned ? <Inside {...target} /> : <PickOne />)}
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
