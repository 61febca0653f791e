import "./wall.css";

import { type ReactNode, useState } from "react";

import { Legend } from "../answer/Legend";
import { SurpriseStrip } from "../answer/SurpriseStrip";
import { useTokenKeys } from "../answer/useTokenKeys";
import type { DialTable, Model } from "../api/types";
import { BranchesView } from "../branches/BranchesView";
import { CompareView } from "../compare/CompareView";
import { useComparison } from "../compare/useComparison";
import { DialBar } from "../dials/DialBar";
import { MoreDials } from "../dials/MoreDials";
import { Panel } from "../inspector/Panel";
import type { Feed } from "../state/feed";
import { type WallState, WallContext } from "../state/context";
import { useActions } from "../state/useActions";
import { useChoices } from "../state/useChoices";
import { useFocus } from "../state/useFocus";
import { usePresets } from "../state/usePresets";
import { AskBox } from "./AskBox";
import { Chat } from "./Chat";
import { Header, type View } from "./Header";
import { Tiles } from "./Tiles";
import { Transport } from "./Transport";

export function Wall({ feed, model, table }: { feed: Feed; model: Model; table: DialTable }): ReactNode {
  const [choices, choose] = useChoices(table, model);
  const focus = useFocus(feed);
  const actions = useActions(feed, model, choices, choose);
  const presets = usePresets();
  useTokenKeys(feed, focus);
  const setDials: WallState["setDials"] = (dials) => {
    choose({ dials });
    focus.look({ whatIf: true });
  };
  return (
    <WallContext value={{ feed, model, table, choices, choose, setDials, presets, focus, actions }}>
      <Layout />
    </WallContext>
  );
}

function Layout(): ReactNode {
  const [view, setView] = useState<View>("chat");
  const [moreDials, setMoreDials] = useState(false);
  const comparison = useComparison();
  const comparing = view === "compare" ? comparison : undefined;
  const show = (next: View): void => {
    setView(next);
    setMoreDials(false);
  };

  return (
    <div className="wall">
      <Header view={view} onView={show} />
      <main>
        <section className="stage" aria-label="Questions and answers">
          <div className="scene">
            {view === "chat" && <Chat />}
            {view === "compare" && <CompareView comparison={comparison} />}
            {view === "branches" && <BranchesView onOpen={() => show("chat")} />}
          </div>
          <SurpriseStrip />
          <div className="row">
            <Transport answers={comparing?.answers} />
            <Legend />
          </div>
        </section>
        <AskBox comparison={comparing} onAsked={() => show(comparing ? "compare" : "chat")} />
        <Panel />
        <DialBar more={moreDials} onMore={setMoreDials} />
        {moreDials && <MoreDials onClose={() => setMoreDials(false)} />}
      </main>
      <Tiles />
    </div>
  );
}
