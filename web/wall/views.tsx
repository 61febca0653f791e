// The table of views. Each has an address (state/address.ts), and takes what it needs from the stores.
import { t } from "@lingui/core/macro";
import type { ComponentType, ReactNode } from "react";

import { BookView } from "../book/BookView";
import { BranchesView } from "../branches/BranchesView";
import { CasesView } from "../cases/CasesView";
import { CompareView } from "../compare/CompareView";
import { LabsView } from "../labs/LabsView";
import { LaterLab } from "../labs/LaterLab";
import { LessonList } from "../lessons/LessonList";
import { LessonScene } from "../lessons/LessonScene";
import { startDetour, useLesson } from "../lessons/player";
import { Library } from "../library/Library";
import { ModelsView } from "../models/ModelsView";
import { Reports } from "../report/lazily";
import { RoleplayView } from "../roleplay/RoleplayView";
import { RoomView } from "../room/RoomView";
import * as actions from "../state/actions";
import type { ViewName } from "../state/address";
import { useLooking } from "../state/looking";
import { useProblem } from "../state/problem";
import { useRoom } from "../state/room";
import { useFeed, useModel } from "../state/server";
import { useSetup } from "../state/setup";
import { dialTable } from "../state/tables";
import { Chat } from "./Chat";
import { usePresenting } from "./presenting";

export interface View {
  title: string;
  /** The header's place that it belongs to. */
  place: ViewName;
  Content: ComponentType;
}

function ChatOrLesson(): ReactNode {
  const playing = useLesson((lesson) => lesson.playing);
  return playing ? <LessonScene playing={playing} /> : <Chat />;
}

function Labs(): ReactNode {
  const model = useModel();
  return <LabsView Later={LaterLab} table={dialTable()} model={model} lessons={<LessonList />} />;
}

function Saved(): ReactNode {
  return (
    <Library
      table={dialTable()}
      current={useFeed((feed) => feed.storage.conversation)}
      problem={useProblem()}
      onOpen={(conversation, answer) => void actions.open(conversation, answer)}
    />
  );
}

export const VIEWS: Record<ViewName, View> = {
  chat: { title: t`Wall`, place: "chat", Content: ChatOrLesson },
  book: { title: t`Book`, place: "chat", Content: BookView },
  compare: { title: t`Side by side`, place: "chat", Content: CompareView },
  branches: { title: t`Branches`, place: "chat", Content: BranchesView },
  cases: { title: t`Cases`, place: "chat", Content: CasesView },
  roleplay: { title: t`Roleplay`, place: "roleplay", Content: RoleplayView },
  labs: { title: t`Learn`, place: "labs", Content: Labs },
  saved: { title: t`Saved`, place: "saved", Content: Saved },
  models: { title: t`Models`, place: "models", Content: ModelsView },
  report: { title: t`Report`, place: "saved", Content: Reports },
  class: { title: t`Reports`, place: "saved", Content: Reports },
  room: { title: t`Room`, place: "room", Content: () => <RoomView demonstrate={startDetour} /> },
};

/** The view that the address names. A shared wall with nothing on it opens on its QR code. */
export function useViewName(): ViewName {
  const named = useLooking((looking) => looking.view);
  const shared = useRoom((room) => room.link !== null);
  const empty = useFeed((feed) => feed.answers.size === 0);
  const view = named ?? (empty ? "room" : "chat");
  return view === "room" && !shared ? "chat" : view;
}

/** Nothing has been asked or set up yet, so there is nothing for the panel, the dials and the tiles to be about. */
export function useIsFirstScreen(): boolean {
  const inChat = useViewName() === "chat";
  const settingUp = useLooking((looking) => looking.section === "setup");
  const empty = useFeed((feed) => feed.answers.size === 0);
  const prepared = useSetup(({ book }) => Boolean(book.play?.character) || book.parts.greeting.text !== "");
  const inLesson = useLesson((lesson) => lesson.playing !== undefined);
  const presenting = usePresenting(({ on }) => on);
  return !presenting && inChat && empty && !settingUp && !prepared && !inLesson;
}
