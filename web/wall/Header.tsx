import { type ReactNode, useState } from "react";

import icon from "../icon.svg";
import { Switching } from "../models/Switching";
import { Strip } from "../monitor/Strip";
import { Segments } from "../shared/Segments";
import { useWall } from "../state/context";
import { StorageProblem } from "./StorageProblem";
import type { Presenting } from "./usePresenting";

const VIEWS = [
  ["chat", "Wall"],
  ["book", "Book"],
  ["compare", "Side by side"],
  ["branches", "Branches"],
  ["roleplay", "Roleplay"],
  ["labs", "Labs"],
  ["saved", "Saved"],
  ["models", "Models"],
] as const;

export type View = (typeof VIEWS)[number][0] | "room";

function switchTheme(): void {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
}

function ModelNews(): ReactNode {
  const { feed, model } = useWall();
  const { status } = feed;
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

interface Props {
  view: View;
  onView: (view: View) => void;
  presenting: Presenting;
  children: ReactNode;
}

export function Header({ view, onView, presenting, children }: Props): ReactNode {
  const { feed, room, actions } = useWall();
  const startAfresh = (): void => void actions.clear().then((cleared) => cleared && onView("chat"));
  const waiting = room.questions.length > 0 ? ` (${room.questions.length})` : "";
  const views: (readonly [View, string])[] = room.link ? [...VIEWS, ["room", `Room${waiting}`]] : [...VIEWS];
  return (
    <header>
      <div className="row top">
        <h1>
          <img src={icon} alt="" /> See It Think
        </h1>
        <Segments label="View" options={views} value={view} onChange={onView} />
        <Strip />
        <button className="afresh" disabled={feed.answers.size + feed.notes.size === 0} onClick={startAfresh}>
          New conversation
        </button>
        <button className="present" aria-pressed={presenting.on} onClick={presenting.toggle}>
          Present
        </button>
        <button aria-label="Switch between light and dark" onClick={switchTheme}>
          ◐
        </button>
      </div>
      <ModelNews />
      <StorageProblem />
      {children}
    </header>
  );
}
