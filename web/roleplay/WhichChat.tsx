import { type ReactNode, useEffect } from "react";

import { Segments } from "../shared/Segments";
import { useFeed } from "../state/server";
import { useIsForNextChat, useTargetChoice } from "./usePlay";

const TARGETS = [
  [true, "The next new chat"],
  [false, "The open chat"],
] as const;

/** Says which chat gets the persona, lorebooks and preset that are chosen below it. */
export function WhichChat(): ReactNode {
  const forNext = useIsForNextChat();
  const title = useFeed((feed) => (feed.answers.size > 0 ? feed.storage.title : undefined));
  useEffect(() => () => useTargetChoice.setState({ openChat: false }), []);
  return (
    <section className="card which-chat" aria-label="Which chat this changes">
      <h3>{title === undefined ? "These go to your new chat" : "These go to"}</h3>
      {title !== undefined && (
        <>
          <Segments
            label="Which chat to change"
            options={TARGETS}
            value={forNext}
            onChange={(next) => useTargetChoice.setState({ openChat: !next })}
          />
          <p className="small">
            The open chat is “<bdi>{title}</bdi>”. {forNext ? "It stays as it is." : "Each change is saved with it."}
          </p>
        </>
      )}
    </section>
  );
}
