import { type ReactNode, useLayoutEffect, useRef } from "react";

import { Term } from "../shared/Term";
import { useWall } from "../state/context";
import { pathTo } from "../state/tree";
import { Exchange } from "./Exchange";
import { Welcome } from "./Welcome";

const NEAR_THE_END_PX = 40;

export function Chat(): ReactNode {
  const { feed, model, focus } = useWall();
  const path = pathTo(feed.answers, focus.last);
  const scroller = useRef<HTMLDivElement>(null);
  const following = useRef(true);

  // Follow the answer as it grows, unless the user has scrolled up or is looking at a token.
  const id = focus.last?.id;
  useLayoutEffect(() => {
    following.current = true;
  }, [id]);
  useLayoutEffect(() => {
    if (focus.last && following.current && !focus.pinned)
      scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  }, [focus.last, focus.pinned]);

  return (
    <>
      {model.chats ? (
        <SystemPrompt />
      ) : (
        <p className="quiet">This is a base model: it does not chat. It continues each text that you give it.</p>
      )}
      <div
        ref={scroller}
        className="chat scrolls"
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          following.current = scrollHeight - scrollTop - clientHeight < NEAR_THE_END_PX;
        }}
      >
        {path.length === 0 && <Welcome />}
        {path.map((answer, turn) => (
          <Exchange key={turn} answer={answer} />
        ))}
      </div>
    </>
  );
}

function SystemPrompt(): ReactNode {
  const { model, choices, choose } = useWall();
  return (
    <div className="system row small">
      <Term means="Standing instructions that go to the model in front of every question. Edit them, or empty them.">
        System prompt
      </Term>
      <input
        aria-label="System prompt"
        placeholder="None of ours. The model's template may add its own."
        dir="auto"
        value={choices.system}
        onChange={(event) => choose({ system: event.target.value })}
      />
      {model.thinks && (
        <label className="row">
          <input
            type="checkbox"
            checked={choices.thinking}
            onChange={(event) => choose({ thinking: event.target.checked })}
          />
          Think first
        </label>
      )}
    </div>
  );
}
