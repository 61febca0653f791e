import "./header.css";

import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import icon from "../icon.svg";
import { shortName } from "../shared/format";
import { Segments } from "../shared/Segments";
import { Appearance } from "../shared/Appearance";
import * as actions from "../state/actions";
import type { ViewName } from "../state/address";
import { goTo, returnTo } from "../state/looking";
import { useRoom } from "../state/room";
import { useFeed, useModel } from "../state/server";
import { useSetup } from "../state/setup";
import { Notices } from "./Notices";
import { togglePresenting, usePresenting } from "./presenting";
import { useIsFirstScreen, useViewName, VIEWS } from "./views";

const PLACES: ViewName[] = ["chat", "labs", "roleplay", "saved", "room"];
// The first screen has larger ways in to the other places.
const FIRST_PLACES: ViewName[] = ["saved", "room"];

function Places({ names }: { names: ViewName[] }): ReactNode {
  const { place } = VIEWS[useViewName()];
  const shared = useRoom((room) => room.link !== null);
  const waiting = useRoom((room) => room.questions.length);
  const title = (name: ViewName): string => VIEWS[name].title + (name === "room" && waiting ? ` (${waiting})` : "");
  const options = names.filter((name) => name !== "room" || shared).map((name) => [name, title(name)] as const);
  return <Segments label={t`View`} options={options} value={place} onChange={returnTo} />;
}

function ModelName(): ReactNode {
  const { name, chats, engine } = useModel();
  return (
    <button
      className="plain model-name push"
      title={t`${name}, running ${engine.host ? t`on ${engine.label} at ${engine.host}` : t`on this machine's processor`}. Click to switch or compare models.`}
      aria-current={useViewName() === "models"}
      onClick={() => goTo("models")}
    >
      <b>{shortName(name)}</b>
      {!chats && t` base model`}
      {engine.host && t` on ${engine.label}`}
    </button>
  );
}

export function Header({ children }: { children: ReactNode }): ReactNode {
  const view = useViewName();
  const first = useIsFirstScreen();
  const empty = useFeed((feed) => feed.answers.size + feed.notes.size === 0);
  // The revision tells a script that drives the page which set-up is on show.
  const revision = useSetup((setup) => setup.revision);
  const presenting = usePresenting(({ on }) => on);
  return (
    <header data-revision={revision}>
      <div className={view !== "chat" && VIEWS[view].place === "chat" ? "top below-wall" : "top"}>
        <h1>
          <img src={icon} alt="" /> <span>See It Think</span>
        </h1>
        <Places names={first ? FIRST_PLACES : PLACES} />
        <ModelName />
        {!empty && (
          <button
            className="plain afresh"
            onClick={() => void actions.clear().then((done) => done && goTo("chat"))}
          >{t`New conversation`}</button>
        )}
        {!first && (
          <button className="plain present" aria-pressed={presenting} onClick={togglePresenting}>{t`Present`}</button>
        )}
        <Appearance />
      </div>
      <Notices />
      {children}
    </header>
  );
}
