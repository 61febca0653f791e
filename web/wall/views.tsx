// The table of views. Each has an address (state/address.ts), and takes what it needs from the stores.
import type { ComponentType, ReactNode } from "react";

import { BookView } from "../book/BookView";
import { BranchesView } from "../branches/BranchesView";
import { CasesView } from "../cases/CasesView";
import { CompareView } from "../compare/CompareView";
import { LabsView } from "../labs/LabsView";
import { LessonList } from "../lessons/LessonList";
import { LessonScene } from "../lessons/LessonScene";
import { useLesson } from "../lessons/player";
import { Library } from "../library/Library";
import { ModelsView } from "../models/ModelsView";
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
  return <LabsView table={dialTable()} model={model} lessons={<LessonList />} />;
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
  chat: { title: "Wall", place: "chat", Content: ChatOrLesson },
  book: { title: "Book", place: "chat", Content: BookView },
  compare: { title: "Side by side", place: "chat", Content: CompareView },
  branches: { title: "Branches", place: "chat", Content: BranchesView },
  cases: { title: "Cases", place: "chat", Content: CasesView },
  roleplay: { title: "Roleplay", place: "roleplay", Content: RoleplayView },
  labs: { title: "Learn", place: "labs", Content: Labs },
  saved: { title: "Saved", place: "saved", Content: Saved },
  models: { title: "Models", place: "models", Content: ModelsView },
  room: { title: "Room", place: "room", Content: RoomView },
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
