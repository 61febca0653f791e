import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { Legend } from "../answer/Legend";
import { SurpriseStrip } from "../answer/SurpriseStrip";
import { useTokenKeys } from "../answer/useTokenKeys";
import { useComparison } from "../compare/useComparison";
import { DialBar } from "../dials/DialBar";
import { MoreDials } from "../dials/MoreDials";
import { EditsBar } from "../edits/EditsBar";
import { LessonBar } from "../lessons/LessonBar";
import type { ViewName } from "../state/address";
import { showsFinding, useLooking, useWallFocus } from "../state/looking";
import { useFeed } from "../state/server";
import { useDetail } from "../state/useDetail";
import { AskBox } from "./AskBox";
import { Panel } from "./Panel";
import { Tiles } from "./Tiles";
import { Transport } from "./Transport";

// The next two components draw again at every token, and stand apart so that the stage does not.
function AnswerFoot({ shown }: { shown: boolean }): ReactNode {
  const focus = useWallFocus();
  useTokenKeys({ answers: useFeed((feed) => feed.answers) }, focus);
  return (
    shown &&
    focus.last && (
      <div className="answer-foot">
        <SurpriseStrip />
        <Legend />
      </div>
    )
  );
}

function ComparingControls(): ReactNode {
  const comparison = useComparison();
  return (
    <>
      <AskBox askAll={comparison.ask} />
      <Transport answers={comparison.answers} />
    </>
  );
}

/** What stands around a view of the conversation: the panel, the question box, the dials and the tiles. */
export function Stage({ view, children }: { view: ViewName; children: ReactNode }): ReactNode {
  const [moreDials, setMoreDials] = useDetail("more_dials");
  const finding = useLooking(showsFinding);
  // No dial changes a finding, but the picture also leads to the funnel.
  const withDials = useLooking(
    (looking) => !showsFinding(looking) || looking.tab === "funnel" || looking.tab === "sample",
  );
  return (
    <>
      <main data-view={view} data-finding={finding}>
        <section className="stage" aria-label={t`Questions and answers`}>
          <div className="scene">{children}</div>
          <AnswerFoot shown={view !== "book"} />
        </section>
        {view === "compare" ? (
          <ComparingControls />
        ) : (
          <>
            <AskBox />
            <Transport />
          </>
        )}
        <div className="side">
          <LessonBar />
          <Panel />
        </div>
        {withDials && <DialBar more={moreDials} onMore={setMoreDials} withContext={view === "book"} />}
        {withDials && moreDials && <MoreDials onClose={() => setMoreDials(false)} />}
        <EditsBar />
      </main>
      {!finding && <Tiles />}
    </>
  );
}
