import "../inspector/inspector.css";
import "./room.css";

import { type ReactNode, useLayoutEffect, useRef } from "react";

import { useTokenKeys } from "../answer/useTokenKeys";
import { GuessList } from "../inspector/GuessList";
import { Where } from "../inspector/Where";
import { Words } from "../shared/Words";
import { bytes } from "../shared/format";
import { TokenLabel } from "../shared/TokenLabel";
import { useFocus } from "../state/useFocus";
import { Ballot } from "./Ballot";
import { SendQuestion } from "./SendQuestion";
import { useAudienceFeed } from "./useAudienceFeed";
import { WatchedChat } from "./WatchedChat";

/** The wall on a viewer's phone. Tapping a token shows its stored guesses, and costs the model nothing. */
export function Audience(): ReactNode {
  const feed = useAudienceFeed();
  const focus = useFocus(feed);
  useTokenKeys(feed, focus);
  const scroller = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  useLayoutEffect(() => {
    if (following.current && !focus.pinned) scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  });

  if (feed.link === "revoked")
    return <main className="audience away">This link has ended. Scan the code on the wall again.</main>;
  if (feed.blank) return <main className="blank" aria-label="The presenter has blanked the wall" />;
  return (
    <main className="audience">
      <header className="row">
        <h1>See It Think</h1>
        <span className={feed.link === "down" ? "push problem" : "push small"} role="status">
          {feed.link === "up" ? "Live" : "Connecting…"}
        </span>
      </header>
      {feed.words?.text && <Words text={feed.words.text} markdown={feed.words.markdown} />}
      <div
        ref={scroller}
        className="watched"
        tabIndex={0}
        role="group"
        aria-label="The chat"
        onScroll={({ currentTarget: box }) =>
          void (following.current = box.scrollHeight - box.scrollTop - box.clientHeight < 40)
        }
      >
        <WatchedChat compared={feed.words?.compared ?? []} answers={feed.answers} focus={focus} />
      </div>
      {feed.vote && <Ballot key={feed.vote.number} vote={feed.vote} />}
      {focus.target && (!feed.vote || focus.pinned) && (
        <section className="in-hand" aria-label="The token">
          <Where target={focus.target} focus={focus} />
          <GuessList
            token={focus.target.token}
            announce={!!focus.pinned}
            name={({ text }) => <TokenLabel text={text} />}
            hint="Tap any token for its guesses."
          />
        </section>
      )}
      {feed.offer && (
        <a className="try-it" href="/site/try" target="_blank">
          <b>{feed.answers.size > 0 ? "Try it yourself" : "Load the model before the class"}</b>{" "}
          <span className="small">on this device, after one download of {bytes(feed.offer.bytes)}</span>
        </a>
      )}
      <SendQuestion />
    </main>
  );
}
