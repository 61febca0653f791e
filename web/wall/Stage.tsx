import { type ReactNode, useState } from "react";

import { Legend } from "../answer/Legend";
import { SurpriseStrip } from "../answer/SurpriseStrip";
import { useTokenKeys } from "../answer/useTokenKeys";
import { Steps } from "../book/Steps";
import { useComparison } from "../compare/useComparison";
import { DialBar } from "../dials/DialBar";
import { MoreDials } from "../dials/MoreDials";
import { Panel } from "../inspector/Panel";
import { VotePanel } from "../room/VotePanel";
import type { ViewName } from "../state/address";
import { goTo, useWallFocus } from "../state/looking";
import { useRoom } from "../state/room";
import { useFeed } from "../state/server";
import { AskBox } from "./AskBox";
import { Tiles } from "./Tiles";
import { Transport } from "./Transport";

/** What stands around a view of the conversation: the panel, the question box, the dials and the tiles. */
export function Stage({ view, children }: { view: ViewName; children: ReactNode }): ReactNode {
  const [moreDials, setMoreDials] = useState(false);
  const vote = useRoom((room) => room.vote);
  const comparison = useComparison();
  const comparing = view === "compare" ? comparison : undefined;
  useTokenKeys({ answers: useFeed((feed) => feed.answers) }, useWallFocus());
  return (
    <>
      <main data-view={view}>
        <section className="stage" aria-label="Questions and answers">
          <div className="scene">{children}</div>
          {view !== "book" && (
            <>
              <SurpriseStrip />
              <div className="row">
                <Transport answers={comparing?.answers} />
                <Legend />
              </div>
            </>
          )}
          {view === "chat" && <Steps onBook={() => goTo("book")} />}
        </section>
        <AskBox comparison={comparing} onAsked={() => goTo(comparing ? "compare" : "chat")} />
        {vote ? <VotePanel vote={vote} /> : <Panel />}
        <DialBar more={moreDials} onMore={setMoreDials} />
        {moreDials && <MoreDials onClose={() => setMoreDials(false)} />}
      </main>
      <Tiles onModels={() => goTo("models")} />
    </>
  );
}
