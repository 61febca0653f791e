import { t } from "@lingui/core/macro";
import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from "react";

import { count } from "../shared/format";
import type { Answer } from "../state/feed";

const NEAR_THE_END_PX = 40;
const EXCHANGES_AT_ONCE = 8;

interface Props {
  path: Answer[];
  /** The view stays put, since the user is looking at a token. */
  held: boolean;
  /** An answer to scroll to. */
  wanted?: number | undefined;
  /** Draw it all, for printing. */
  all?: boolean | undefined;
  /** Which messages have dropped out of the book is still being counted. */
  counting?: boolean;
  exchange: (answer: Answer, turn: number) => ReactNode;
  children?: ReactNode;
  footer?: ReactNode;
}

/** A chat that follows its last answer as it grows. Of a long one, only a stretch is drawn. */
export function Thread({ path, held, wanted, all, counting = false, exchange, children, footer }: Props): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const height = useRef<number>(undefined);
  const last = path.at(-1);
  const [more, setMore] = useState({ before: 0, after: 0, wanted });
  const { before, after } = more.wanted === wanted ? more : { before: 0, after: 0 };
  const wantedTurn = path.findIndex(({ id }) => id === wanted);
  const anchor = wantedTurn < 0 ? path.length : Math.min(path.length, wantedTurn + EXCHANGES_AT_ONCE);
  const [from, to] = all
    ? [0, path.length]
    : [Math.max(0, anchor - EXCHANGES_AT_ONCE - before), Math.min(path.length, anchor + after)];

  useLayoutEffect(() => {
    following.current = wanted === undefined;
    scroller.current?.querySelector(`[data-exchange="${wanted}"]`)?.scrollIntoView({ block: "nearest" });
  }, [last?.id, wanted]);
  const follow = useEffectEvent(() => {
    if (last && following.current && !held) scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  });
  // After every drawing, since stored tokens come late and take more room than their text did.
  useLayoutEffect(() => follow());
  // Presenter mode, a notice or a turned phone changes the room without drawing the chat again.
  useEffect(() => {
    const observer = new ResizeObserver(() => {
      height.current = scroller.current?.clientHeight;
      follow();
    });
    if (scroller.current) observer.observe(scroller.current);
    return () => observer.disconnect();
  }, []);

  const showMore = (label: string, change: object): ReactNode => (
    <button
      className="more-chat"
      onClick={() => {
        following.current = false;
        setMore({ before, after, wanted, ...change });
      }}
    >
      {label}
    </button>
  );
  return (
    <div
      ref={scroller}
      className="chat scrolls"
      aria-busy={counting}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        // A browser scrolls by itself when the room changes, which does not mean that the user has left the end.
        if (clientHeight !== height.current) return;
        following.current = to === path.length && scrollHeight - scrollTop - clientHeight < NEAR_THE_END_PX;
      }}
    >
      {from > 0 && showMore(t`Show more of the ${count(from)} earlier`, { before: before + EXCHANGES_AT_ONCE })}
      {from === 0 && children}
      {path.slice(from, to).map((answer, index) => exchange(answer, from + index))}
      {to < path.length &&
        showMore(t`Show more of the ${count(path.length - to)} later`, { after: after + EXCHANGES_AT_ONCE })}
      {to === path.length && footer}
    </div>
  );
}
