import "../inspector/inspector.css";
import "./room.css";

import { t } from "@lingui/core/macro";
import { type ReactNode, useLayoutEffect, useRef } from "react";

import { useTokenKeys } from "../answer/useTokenKeys";
import { GuessList } from "../inspector/GuessList";
import { Where } from "../inspector/Where";
import { asSaid } from "../language/sentences";
import { Words } from "../shared/Words";
import { Appearance } from "../shared/Appearance";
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
    return <main className="audience away">{t`This link has ended. Scan the code on the wall again.`}</main>;
  if (feed.blank) return <main className="blank" aria-label={t`The presenter has blanked the wall`} />;
  return (
    <main className="audience">
      <header className="row">
        <h1>See It Think</h1>
        <span className={feed.link === "down" ? "push problem" : "push small"} role="status">
          {feed.link === "up" ? t`Live` : t`Connecting…`}
        </span>
        <Appearance />
      </header>
      {feed.words?.text && <Words text={asSaid(feed.words.text)} markdown={feed.words.markdown} />}
      <div
        ref={scroller}
        className="watched"
        tabIndex={0}
        role="group"
        aria-label={t`The chat`}
        onScroll={({ currentTarget: box }) =>
          void (following.current = box.scrollHeight - box.scrollTop - box.clientHeight < 40)
        }
      >
        <WatchedChat compared={feed.words?.compared ?? []} answers={feed.answers} focus={focus} />
      </div>
      {feed.vote && <Ballot key={feed.vote.number} vote={feed.vote} />}
      {focus.target && (!feed.vote || focus.pinned) && (
        <section className="in-hand" aria-label={t`The token`}>
          <Where target={focus.target} focus={focus} />
          <GuessList
            token={focus.target.token}
            announce={!!focus.pinned}
            name={({ text }) => <TokenLabel text={text} />}
            hint={t`Tap any token for its guesses.`}
          />
        </section>
      )}
      {feed.offer && (
        <a className="try-it" href="/site/try" target="_blank">
          <b>{feed.answers.size > 0 ? t`Try it yourself` : t`Load the model before the class`}</b>{" "}
          <span className="small">{t`on this device, after one download of ${bytes(feed.offer.bytes)}`}</span>
        </a>
      )}
      <SendQuestion />
    </main>
  );
}
