import "../inspector/inspector.css";

import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { WriterNote } from "../answer/WriterNote";
import { Whiteboard } from "../book/Whiteboard";
import { Diff } from "../diff/Diff";
import { Steer } from "../edits/Steer";
import { TriedEdits } from "../edits/TriedEdits";
import { SaveFinding } from "../findings/SaveFinding";
import { Inside } from "../inside/Inside";
import { WallTrip } from "../inside/WallTrip";
import { BranchButton } from "../inspector/Branching";
import { Explore } from "../inspector/Explore";
import { Funnel } from "../inspector/Funnel";
import { GuessList } from "../inspector/GuessList";
import { PartialFunnel } from "../inspector/PartialFunnel";
import { Sample } from "../inspector/Sample";
import { ANOTHER_WRITER, needsAPin, QUESTIONS, whyOff } from "../inspector/tabs";
import { Where } from "../inspector/Where";
import { WholeAnswer } from "../inspector/WholeAnswer";
import { Experts } from "../parts/Experts";
import { Parts } from "../parts/Parts";
import { Patch } from "../parts/Patch";
import { VotePanel } from "../room/VotePanel";
import { Choice } from "../shared/Choice";
import { Segments } from "../shared/Segments";
import { hasCheapScores } from "../shared/variants";
import { INSIDE_TABS, type Tab } from "../state/address";
import { look, useLooking, useWallFocus } from "../state/looking";
import { useRoom } from "../state/room";
import { useFeed, useModel } from "../state/server";
import type { Focus, Target } from "../state/useFocus";
import { Why } from "../why/Why";
import { describeToken } from "./answerFinding";
import { QuestionLinkContents } from "./QuestionLink";

const Waiting = ({ children }: { children: ReactNode }): ReactNode => <p className="waiting quiet">{children}</p>;

function AboutToken({ tab, target, pinned }: { tab: Tab; target: Target; pinned: boolean }): ReactNode {
  const model = useModel();
  const key = `${target.answer} ${target.position}`;
  if (needsAPin(tab, target.of) && !pinned) return <Waiting>{t`Click a token of the answer to start from.`}</Waiting>;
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
    case "parts":
      return <Parts target={target} />;
    case "patch":
      return <Patch target={target} />;
    case "experts":
      return <Experts target={target} />;
    case "steer":
      return <Steer target={target} />;
    case "inside":
    case "attention":
    case "embeddings":
    case "weights":
      return (
        <Inside part={tab} spot={{ answer: target.answer, position: target.position }}>
          <WallTrip />
        </Inside>
      );
    default:
      return (
        <>
          <GuessList
            token={target.token}
            name={(guess) => <BranchButton target={target} guess={guess} />}
            announce={pinned}
            hint={whyOff("explore", target.of, model) ? "" : t`Click a guess to go on from it.`}
          />
          {(pinned || target.of.ending) && <TriedEdits target={target} />}
        </>
      );
  }
}

function Content({ focus, ways }: { focus: Focus; ways: ReactNode }): ReactNode {
  const model = useModel();
  const { tab, target, last, pinned } = focus;
  // Before the first answer the panel has no tabs, and beside the book its notes are all that there is to show.
  const onlyNotes = useLooking(({ view }) => view === "book") && !last;
  if (tab === "notes" || onlyNotes) return <Whiteboard />;
  if (last?.origin?.from === "sillytavern" && !target)
    return <Waiting>{t`An imported message has no guesses. Score it with this model to see them.`}</Waiting>;
  if (!target) return <Waiting>{t`The model's guesses for each token show here, with their odds.`}</Waiting>;
  const off = whyOff(tab, target.of, model);
  const ofAnswer = tab === "whole" || tab === "diff";
  return (
    <>
      {ofAnswer ? (
        <div className="where">
          <span className="quiet">{t`The whole answer`}</span>
          {ways}
        </div>
      ) : (
        <Where target={target} focus={focus}>
          {(pinned || tab !== "guesses") && ways}
        </Where>
      )}
      {!INSIDE_TABS.includes(tab) && <WallTrip />}
      {off ? (
        <Waiting>{off === ANOTHER_WRITER ? <WriterNote answer={target.of} /> : off}</Waiting>
      ) : tab === "whole" ? (
        <WholeAnswer key={target.answer} answer={target.of} />
      ) : tab === "diff" ? (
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
  const { identity, experts } = useModel();
  const inBook = useLooking(({ view }) => view === "book");
  const { tab, target, last } = focus;
  const hasChosen = useLooking(({ pinned }) => Boolean(pinned)) || tab !== "guesses";
  const asked = QUESTIONS.find(({ ways }) => ways.some(([way]) => way === tab));
  const ways = asked?.ways.filter(([way]) => way !== "experts" || experts !== null || tab === way);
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
    <aside className="panel pictured" aria-label={t`The token`}>
      {vote && <VotePanel vote={vote} />}
      {last && (asked || !inBook) && (
        <div className="panel-head">
          <Segments<Tab>
            label={t`What to show`}
            options={QUESTIONS.map(({ name, ways }) => [ways[0][0], name] as const)}
            value={asked?.ways[0][0] ?? tab}
            onChange={open}
          />
          {target?.of.ending && asked && hasChosen && (
            <SaveFinding describe={() => describeToken(target)} brief>
              {!target.of.fork && <QuestionLinkContents answer={target.of} />}
            </SaveFinding>
          )}
        </div>
      )}
      <Content
        key={`${since} ${identity}`}
        focus={focus}
        ways={ways && <Choice label={t`In which way`} options={ways} value={tab} onChange={open} />}
      />
    </aside>
  );
}
