import type { ReactNode } from "react";

import icon from "../icon.svg";
import { Segments } from "../shared/Segments";
import { useWall } from "../state/context";

const VIEWS = [
  ["chat", "Wall"],
  ["book", "Book"],
  ["compare", "Side by side"],
  ["branches", "Branches"],
  ["saved", "Saved"],
] as const;

export type View = (typeof VIEWS)[number][0];

function switchTheme(): void {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
}

export function Header({ view, onView }: { view: View; onView: (view: View) => void }): ReactNode {
  const { feed, actions } = useWall();
  const startAfresh = (): void => void actions.clear().then((cleared) => cleared && onView("chat"));
  return (
    <header className="row">
      <h1>
        <img src={icon} alt="" /> See It Think
      </h1>
      <Segments label="View" options={VIEWS} value={view} onChange={onView} />
      <button className="push" disabled={feed.answers.size + feed.notes.size === 0} onClick={startAfresh}>
        New conversation
      </button>
      <button aria-label="Switch between light and dark" onClick={switchTheme}>
        ◐
      </button>
    </header>
  );
}
