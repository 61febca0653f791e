import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { type ReactNode, useEffect, useState } from "react";

import { IS_SITE } from "../api/isSite";
import { libraryApi } from "../api/library";
import { inWords } from "../language/sentences";
import { Switching } from "../models/Switching";
import { attempt, tell, useNotice } from "../state/problem";
import { useFeed, useModel } from "../state/server";
import { changeSetup, type SetupChange, type SetupState, useSetup } from "../state/setup";
import { keep, recall } from "../device/storage";
import { Invited } from "./Invited";
import { LinkedModel } from "./LinkedModel";

function Notice({ urgent = false, children }: { urgent?: boolean; children: ReactNode }): ReactNode {
  return (
    <p className={urgent ? "notice unsaved row" : "notice row"} role={urgent ? "alert" : "status"}>
      {children}
    </p>
  );
}

// The server reports a failed switch until the next one, so the tab remembers that it has been read.
const FAILURE_READ = "failed switch that was read";

function ModelSwitch(): ReactNode {
  const model = useModel();
  const status = useFeed((feed) => feed.status);
  const [read, setRead] = useState(() => recall("sessionStorage", FAILURE_READ));
  useEffect(() => keep("sessionStorage", FAILURE_READ, read), [read]);
  if (status.state !== "ready") return null;
  if (read && read !== status.error) setRead("");
  if (status.switching) return <Switching loading={status.switching} cancels />;
  return (
    status.error &&
    read !== status.error && (
      <Notice urgent>
        <span>
          <b>{t`${model.name} stays.`}</b> {inWords(status.error)}
        </span>
        <button onClick={() => setRead(status.error ?? "")}>{t`Close`}</button>
      </Notice>
    )
  );
}

/** The talk goes on when saving fails, but nobody should think that it is being kept. */
function StorageProblem(): ReactNode {
  const { problem, title } = useFeed((feed) => feed.storage);
  return (
    problem && (
      <Notice urgent>
        <span>
          <b>{t`Not saved.`}</b> {inWords(problem)}
        </span>
        <button onClick={() => void attempt(libraryApi.saveAgain())}>{t`Try again`}</button>
        <button onClick={() => void attempt(libraryApi.exportJson(title))}>{t`Download it`}</button>
      </Notice>
    )
  );
}

function leaveOutMissingFiles({ book, missing_files }: SetupState): SetupChange {
  if (!book.play) return {};
  const isHere = (id: string | null): boolean => !missing_files.some((file) => file.id === id);
  const { character, prompts, lorebooks } = book.play;
  const play = {
    ...book.play,
    character: isHere(character) ? character : null,
    prompts: isHere(prompts) ? prompts : null,
    lorebooks: lorebooks.filter(isHere),
  };
  return { book: { ...book, play } };
}

function MissingFiles(): ReactNode {
  const names = useSetup((setup) => setup.missing_files.map(({ id, name }) => `“${name || id}”`).join(", "));
  return (
    names && (
      <Notice>
        <span>
          <Trans>
            <b>
              No longer here: <bdi>{names}</bdi>.
            </b>{" "}
            The chat goes on without. Import the file again to have it back.
          </Trans>
        </span>
        <button onClick={() => changeSetup(leaveOutMissingFiles)}>{t`Untick`}</button>
      </Notice>
    )
  );
}

/** What a switch of models could not carry over. */
function SetupNotices(): ReactNode {
  const notices = useSetup((setup) => setup.notices.map(inWords).join(" "));
  const [read, setRead] = useState("");
  if (read && !notices) setRead("");
  return (
    notices &&
    notices !== read && (
      <Notice>
        <span dir="auto">{notices}</span>
        <button onClick={() => setRead(notices)}>{t`Close`}</button>
      </Notice>
    )
  );
}

/** What the user should know whichever view is open. */
export function Notices(): ReactNode {
  const notice = useNotice();
  return (
    <>
      <ModelSwitch />
      <StorageProblem />
      <MissingFiles />
      <SetupNotices />
      <LinkedModel />
      {!IS_SITE && <Invited />}
      {notice && (
        <Notice>
          <span>{inWords(notice)}</span>
          <button onClick={() => tell(undefined)}>{t`Close`}</button>
        </Notice>
      )}
    </>
  );
}
