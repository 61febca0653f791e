import "./inspector.css";

import type { ReactNode } from "react";

import { WriterNote } from "../answer/WriterNote";
import { Whiteboard } from "../book/Whiteboard";
import { Diff } from "../diff/Diff";
import { Inside } from "../inside/Inside";
import { VotePanel } from "../room/VotePanel";
import { Segments } from "../shared/Segments";
import { hasCheapScores } from "../shared/variants";
import type { Tab } from "../state/address";
import { look, useLooking, useWallFocus } from "../state/looking";
import { useRoom } from "../state/room";
import { useFeed, useModel } from "../state/server";
import type { Focus, Target } from "../state/useFocus";
import { Why } from "../why/Why";
import { BranchButton } from "./Branching";
import { Explore } from "./Explore";
import { Funnel } from "./Funnel";
import { GuessList } from "./GuessList";
import { PartialFunnel } from "./PartialFunnel";
import { Sample } from "./Sample";
import { ANOTHER_WRITER, needsAPin, QUESTIONS, whyOff } from "./tabs";
import { Where } from "./Where";
import { WholeAnswer } from "./WholeAnswer";

const Waiting = ({ children }: { children: ReactNode }): ReactNode => <p className="waiting quiet">{children}</p>;

function AboutToken({ tab, target, pinned }: { tab: Tab; target: Target; pinned: boolean }): ReactNode {
  const model = useModel();
  const key = `${target.answer} ${target.position}`;
  if (needsAPin(tab, target.of) && !pinned) return <Waiting>Click a token of the answer to start from.</Waiting>;
  switch (tab) {
    case "funnel":
      if (hasCheapScores(model.engine)) return <Funnel target={target} />;
      // Fetching at each token of a growing answer would hold the server up.
      return model.engine.scores_on_request && (pinned || target.of.ending) ? (
        <Funnel target={target} />
      ) : (
        <PartialFunnel target={target} />
      );
    case "explore":
      return <Explore key={key} target={target} />;
    case "sample":
      return <Sample key={key} target={target} />;
    case "without":
      return <Why target={target} />;
    case "inside":
    case "attention":
    case "embeddings":
    case "weights":
      return <Inside part={tab} spot={{ answer: target.answer, position: target.position }} />;
    default:
      return (
        <GuessList
          token={target.token}
          name={(guess) => <BranchButton target={target} guess={guess} />}
          announce={pinned}
          hint={whyOff("explore", target.of, model) ? "" : "Click a guess to go on from it."}
        />
      );
  }
}

function Content({ focus }: { focus: Focus }): ReactNode {
  const model = useModel();
  const { tab, target, last, pinned } = focus;
  // Before the first answer the panel has no tabs, and beside the book its notes are all that there is to show.
  const onlyNotes = useLooking(({ view }) => view === "book") && !last;
  if (tab === "notes" || onlyNotes) return <Whiteboard />;
  if (last?.origin?.from === "sillytavern" && !target)
    return <Waiting>An imported message has no guesses. Score it with this model to see them.</Waiting>;
  if (!target) return <Waiting>The model's guesses for each token show here, with their odds.</Waiting>;
  if (tab === "whole") return <WholeAnswer key={target.answer} answer={target.of} />;
  const off = whyOff(tab, target.of, model);
  if (off) return <Waiting>{off === ANOTHER_WRITER ? <WriterNote answer={target.of} /> : off}</Waiting>;
  return (
    <>
      {tab !== "diff" && <Where target={target} focus={focus} />}
      {tab === "diff" ? (
        <Diff key={target.answer} answer={target.of} />
      ) : (
        <AboutToken tab={tab} target={target} pinned={pinned !== undefined} />
      )}
    </>
  );
}

/** Everything about one token, or its answer, beside the text. */
export function Panel(): ReactNode {
  const focus = useWallFocus();
  const vote = useRoom((room) => room.vote);
  const since = useFeed((feed) => feed.since);
  const { identity } = useModel();
  const { tab, target, last } = focus;
  const asked = QUESTIONS.find(({ ways }) => ways.some(([way]) => way === tab));
  const open = (next: Tab): void => {
    // The panel stays on the token that it shows, unless it is following an answer and can go on doing so.
    const stays = target && next !== "notes" && (needsAPin(next, target.of) || target.of.ending);
    look({
      tab: next,
      picture: false,
      hovered: undefined,
      ...(stays && { pinned: { answer: target.answer, position: target.position } }),
    });
  };

  return (
    <aside className="panel" aria-label="The token">
      {vote && <VotePanel vote={vote} />}
      {last && asked && (
        <Segments
          label="What to show"
          options={QUESTIONS.map(({ name, ways }) => [ways[0][0], name] as const)}
          value={asked.ways[0][0]}
          onChange={open}
        />
      )}
      <Content key={`${since} ${identity}`} focus={focus} />
      {last && asked && (
        <div className="ways">
          <Segments label={`${asked.name} in other ways`} options={asked.ways} value={tab} onChange={open} />
        </div>
      )}
    </aside>
  );
}
