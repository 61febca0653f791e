import "./wall.css";
import "./presenting.css";

import type { ReactNode } from "react";

import { roomApi } from "../api/room";
import { Fallback } from "../lessons/Fallback";
import { fallbackOf, useLesson } from "../lessons/player";
import { importFiles } from "../roleplay/imports";
import { useDrop } from "../shared/useDrop";
import { useCountNextBook } from "../state/nextBook";
import { attempt } from "../state/problem";
import { useFollowRoom } from "../state/room";
import { useFeed } from "../state/server";
import { Header } from "./Header";
import { Stage } from "./Stage";
import { usePresenterKeys } from "./presenting";
import { useViewName, VIEWS } from "./views";

/** It draws nothing, so that what it follows does not make the whole wall draw again. */
function Background(): null {
  useCountNextBook();
  useFollowRoom();
  usePresenterKeys();
  return null;
}

function Blank(): ReactNode {
  return (
    useFeed((feed) => feed.blank) && (
      <button className="blank" aria-label="Show the wall again" onClick={() => void attempt(roomApi.blank(false))} />
    )
  );
}

function CurrentView(): ReactNode {
  const name = useViewName();
  const since = useFeed((feed) => feed.since);
  const fallback = useLesson(fallbackOf);
  const { Content, onStage } = VIEWS[name];
  if (fallback) return <Fallback answer={fallback} />;
  if (!onStage) return <Content />;
  return (
    <Stage view={name}>
      <Content key={since} />
    </Stage>
  );
}

export function Wall(): ReactNode {
  const dragging = useDrop((files) => void importFiles(files), false);
  return (
    <div className={dragging ? "wall dropping" : "wall"}>
      <Background />
      <Header />
      <Blank />
      <CurrentView />
    </div>
  );
}
