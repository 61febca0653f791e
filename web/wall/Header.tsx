import { type ReactNode, useState } from "react";

import icon from "../icon.svg";
import { LessonBar } from "../lessons/LessonBar";
import { Switching } from "../models/Switching";
import { Strip } from "../monitor/Strip";
import { Segments } from "../shared/Segments";
import { switchTheme } from "../shared/theme";
import * as actions from "../state/actions";
import type { ViewName } from "../state/address";
import { goTo } from "../state/looking";
import { useRoom } from "../state/room";
import { useFeed, useModel } from "../state/server";
import { togglePresenting, usePresenting } from "./presenting";
import { StorageProblem } from "./StorageProblem";
import { useViewName, VIEWS } from "./views";

const PLACES = ["chat", "book", "compare", "branches", "roleplay", "labs", "saved", "models"] as const;

function ModelNews(): ReactNode {
  const model = useModel();
  const status = useFeed((feed) => feed.status);
  const [read, setRead] = useState<object>();
  if (status.state !== "ready") return null;
  if (status.switching) return <Switching loading={status.switching} cancels />;
  return (
    status.error &&
    read !== status && (
      <p className="unsaved row" role="alert">
        <span>
          <b>{model.name} stays.</b> {status.error}
        </span>
        <button onClick={() => setRead(status)}>Close</button>
      </p>
    )
  );
}

export function Header(): ReactNode {
  const view = useViewName();
  const empty = useFeed((feed) => feed.answers.size + feed.notes.size === 0);
  const shared = useRoom((room) => room.link !== null);
  const waiting = useRoom((room) => room.questions.length);
  const presenting = usePresenting(({ on }) => on);
  const startAfresh = (): void => void actions.clear().then((cleared) => cleared && goTo("chat"));
  const views: [ViewName, string][] = PLACES.map((name) => [name, VIEWS[name].title]);
  if (shared) views.push(["room", waiting > 0 ? `Room (${waiting})` : "Room"]);
  return (
    <header>
      <div className="row top">
        <h1>
          <img src={icon} alt="" /> See It Think
        </h1>
        <Segments label="View" options={views} value={view} onChange={goTo} />
        <Strip />
        <button className="afresh" disabled={empty} onClick={startAfresh}>
          New conversation
        </button>
        <button className="present" aria-pressed={presenting} onClick={togglePresenting}>
          Present
        </button>
        <button aria-label="Switch between light and dark" onClick={switchTheme}>
          ◐
        </button>
      </div>
      <ModelNews />
      <StorageProblem />
      <LessonBar />
    </header>
  );
}
