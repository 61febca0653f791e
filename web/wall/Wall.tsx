import "./wall.css";
import "./presenting.css";

import { type ReactNode, useEffect, useEffectEvent, useState } from "react";

import { Legend } from "../answer/Legend";
import { SurpriseStrip } from "../answer/SurpriseStrip";
import { useTokenKeys } from "../answer/useTokenKeys";
import { roleplayApi } from "../api/roleplay";
import { roomApi } from "../api/room";
import { BookView } from "../book/BookView";
import { Steps } from "../book/Steps";
import { BranchesView } from "../branches/BranchesView";
import { CompareView } from "../compare/CompareView";
import { useComparison } from "../compare/useComparison";
import { DialBar } from "../dials/DialBar";
import { MoreDials } from "../dials/MoreDials";
import { Panel } from "../inspector/Panel";
import { LabsView } from "../labs/LabsView";
import { leaveLabs, openLab, useLinkedLab } from "../labs/useLink";
import { Fallback } from "../lessons/Fallback";
import { LessonBar } from "../lessons/LessonBar";
import { LessonList } from "../lessons/LessonList";
import { useLesson } from "../lessons/useLesson";
import { Library } from "../library/Library";
import { ModelsView } from "../models/ModelsView";
import { useRace } from "../models/useRace";
import { useDiagnosis } from "../roleplay/diagnosis/useDiagnosis";
import { type RoleplayTab, RoleplayView } from "../roleplay/RoleplayView";
import { useImports } from "../roleplay/useImports";
import { RoomView } from "../room/RoomView";
import { VotePanel } from "../room/VotePanel";
import { useWall, type WallState, WallContext } from "../state/context";
import { NextBookProvider } from "../state/NextBook";
import { latestBelow } from "../state/tree";
import { useActions } from "../state/useActions";
import { useChoices } from "../state/useChoices";
import { useFocus } from "../state/useFocus";
import { useLeash } from "../state/useLeash";
import { useList } from "../state/useList";
import { usePresets } from "../state/usePresets";
import { useRoom } from "../state/useRoom";
import { AskBox } from "./AskBox";
import { Chat } from "./Chat";
import { Header, type View } from "./Header";
import { Tiles } from "./Tiles";
import { Transport } from "./Transport";
import { usePresenting } from "./usePresenting";

export function Wall(given: Pick<WallState, "feed" | "fill" | "model" | "table" | "bookTable">): ReactNode {
  const { feed, model, table, bookTable } = given;
  const [choices, choose] = useChoices(table, bookTable, model);
  const focus = useFocus(feed);
  const leash = useLeash(model.name);
  const actions = useActions(feed, model, choices, choose, leash.leash);
  const presets = usePresets(model.source);
  const collection = useList(model.source, roleplayApi.list);
  const room = useRoom(focus.last?.id);
  const setDials: WallState["setDials"] = (dials) => {
    choose({ dials });
    focus.look({ whatIf: true });
  };
  return (
    <WallContext value={{ ...given, choices, choose, setDials, presets, collection, leash, room, focus, actions }}>
      <NextBookProvider>
        <Layout />
      </NextBookProvider>
    </WallContext>
  );
}

function Layout(): ReactNode {
  const { feed, model, table, room, focus, actions } = useWall();
  const [chosen, setView] = useState<View>();
  // A shared wall opens on its QR code.
  const usual = room.link && feed.answers.size === 0 ? "room" : "chat";
  const [lab] = useLinkedLab();
  const view = lab ? "labs" : (chosen ?? usual);
  const race = useRace();
  const [moreDials, setMoreDials] = useState(false);
  const comparison = useComparison();
  const comparing = view === "compare" ? comparison : undefined;
  useTokenKeys(feed, focus);
  const show = (next: View): void => {
    if (next === "labs") return openLab();
    leaveLabs();
    if ((next === "book") !== (view === "book")) focus.look({ tab: next === "book" ? "notes" : "guesses" });
    setView(next);
    setMoreDials(false);
  };
  const lesson = useLesson(show);
  const { playing } = lesson;
  const fallback = playing?.showsFallback ? playing.lesson.steps[playing.at]?.fallback : undefined;
  const presenting = usePresenting(playing && ((step) => lesson.go(playing.at + step)));
  const [roleplayTab, setRoleplayTab] = useState<RoleplayTab>("characters");
  const showRoleplay = (tab: RoleplayTab): void => {
    setRoleplayTab(tab);
    show("roleplay");
  };
  const imports = useImports(() => showRoleplay("characters"));
  const diagnosing = useDiagnosis(comparison, show);
  const diagnose = (): void => {
    showRoleplay("diagnosis");
    diagnosing.run();
  };
  const showSource = (wanted: number): void => {
    setView("chat");
    focus.look({ wanted });
  };
  // A search's hit can be shown only once its conversation has come.
  const [hit, setHit] = useState<{ conversation: number; answer: number }>();
  const showHit = useEffectEvent((wanted: number) => {
    const answer = feed.answers.get(wanted);
    if (answer) focus.look({ shown: latestBelow(feed.answers, answer).id, wanted });
  });
  const arrived = hit?.conversation === feed.storage.conversation ? hit : undefined;
  useEffect(() => arrived && showHit(arrived.answer), [arrived]);
  const open = async (conversation: number, answer?: number): Promise<void> => {
    if (!(await actions.open(conversation))) return;
    show("chat");
    setHit(answer === undefined ? undefined : { conversation, answer });
  };

  return (
    <div className={imports.dragging ? "wall dropping" : "wall"}>
      <Header view={view} onView={show} presenting={presenting}>
        <LessonBar player={lesson} />
      </Header>
      {feed.blank && (
        <button
          className="blank"
          aria-label="Show the wall again"
          onClick={() => void actions.attempt(roomApi.blank(false))}
        />
      )}
      {fallback ? (
        <Fallback answer={fallback} />
      ) : view === "labs" ? (
        <LabsView table={table} model={model} lessons={<LessonList onStart={lesson.start} />} />
      ) : view === "roleplay" ? (
        <RoleplayView
          tab={roleplayTab}
          onTab={setRoleplayTab}
          imports={imports}
          diagnosing={diagnosing}
          onChat={() => show("chat")}
          onOpen={(conversation) => void open(conversation)}
        />
      ) : view === "models" ? (
        <ModelsView race={race} />
      ) : view === "room" && room.link ? (
        <RoomView link={room.link} onAsked={() => show("chat")} />
      ) : view === "saved" ? (
        <Library
          table={table}
          current={feed.storage.conversation}
          problem={actions.error}
          onOpen={(conversation, answer) => void open(conversation, answer)}
        />
      ) : (
        <>
          <main data-view={view}>
            <section className="stage" aria-label="Questions and answers">
              <div className="scene">
                {view === "chat" && <Chat key={feed.since} onDiagnose={diagnose} />}
                {view === "book" && <BookView />}
                {view === "compare" && <CompareView comparison={comparison} />}
                {view === "branches" && <BranchesView onOpen={() => show("chat")} />}
              </div>
              {view !== "book" && (
                <>
                  <SurpriseStrip />
                  <div className="row">
                    <Transport answers={comparing?.answers} />
                    <Legend />
                  </div>
                </>
              )}
              {view === "chat" && <Steps onBook={() => show("book")} />}
            </section>
            <AskBox comparison={comparing} onAsked={() => show(comparing ? "compare" : "chat")} />
            {room.vote ? <VotePanel vote={room.vote} /> : <Panel onSource={showSource} />}
            <DialBar more={moreDials} onMore={setMoreDials} />
            {moreDials && <MoreDials onClose={() => setMoreDials(false)} />}
          </main>
          <Tiles onModels={() => show("models")} />
        </>
      )}
    </div>
  );
}
