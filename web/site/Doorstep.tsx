import { t } from "@lingui/core/macro";
import { type ReactNode, useState } from "react";

import { siteApi } from "../api/site";
import type { DialTable, Status, WholeAnswer } from "../api/types";
import icon from "../icon.svg";
import { LabsView } from "../labs/LabsView";
import { inWords } from "../language/sentences";
import { Reader } from "../library/Reader";
import { Switching } from "../models/Switching";
import { fetchedLater } from "../shared/fetchedLater";
import { shortName } from "../shared/format";
import { Problem } from "../shared/Problem";
import { isAboutReports, Reports } from "../report/lazily";
import { importFiles } from "../roleplay/imports";
import { Segments } from "../shared/Segments";
import { Appearance } from "../shared/Appearance";
import { useDrop } from "../shared/useDrop";
import { answerFrom } from "../state/feed";
import { returnTo, useLooking } from "../state/looking";
import { once } from "../state/once";
import { useAttempt } from "../state/useAttempt";
import { useIsInvited } from "../wall/Invited";
import { SiteNotices } from "./SiteNotices";
import storedAnswer from "./stored_answer.json";
import { useUsualModel } from "./useUsualModel";

const LaterLab = fetchedLater(async () => (await import("../labs/LaterLab")).LaterLab);
const Library = fetchedLater(async () => (await import("../library/Library")).Library);
const ModelList = fetchedLater(async () => (await import("../models/ModelList")).ModelList);

const PLACES = [
  ["chat", t`Wall`],
  ["labs", t`Learn`],
  ["saved", t`Saved`],
  ["models", t`Models`],
] as const;

function Offer({ status }: { status: Status }): ReactNode {
  const { name, getIt } = useUsualModel();
  const { attempt, error } = useAttempt();
  const invited = useIsInvited();
  if (status.state === "ready") return null;
  if (status.state !== "off" && status.state !== "failed") return <Switching loading={status} cancels />;
  const problem = error ?? (status.error && inWords(status.error));
  if (invited && name) return <Problem>{problem}</Problem>;
  return (
    <div className="row doorstep-offer">
      {getIt && (
        <button className="main" onClick={() => void once("get the model", () => attempt(siteApi.loadUsualModel()))}>
          {getIt}
        </button>
      )}
      <p className={problem ? "problem" : "quiet"} role={problem ? "alert" : undefined}>
        {problem ??
          (name
            ? t`${shortName(name)} then answers your own questions, on this device. Nothing that you type leaves it.`
            : name === null && t`No model is on offer here now. Under Models, you can open a GGUF file of your own.`)}
      </p>
    </div>
  );
}

function StoredAnswer({ table }: { table: DialTable }): ReactNode {
  const [answers] = useState(() => new Map([[storedAnswer.id, answerFrom(storedAnswer as unknown as WholeAnswer)]]));
  return (
    <Reader answers={answers} table={table} fill={() => undefined}>
      <b>{t`Each token was picked from a list of guesses. Point at one to see its list.`}</b>
    </Reader>
  );
}

/** The site while it has no model: a stored answer, and all else that needs none. */
export function Doorstep({ status, table }: { status: Status; table: DialTable | undefined }): ReactNode {
  const view = useLooking((looking) => looking.view);
  const reports = isAboutReports(view);
  const [place] = PLACES.find(([name]) => name === (reports ? "saved" : view)) ?? PLACES[0];
  useDrop((files) => void importFiles(files), false);
  const idle = status.state === "off" || status.state === "failed";
  // One who comes back to a kept model goes straight to their own wall.
  const [returning, setReturning] = useState(true);
  if (returning && idle) setReturning(false);
  return (
    <div className="wall doorstep">
      <header>
        <div className="top">
          <h1>
            <img src={icon} alt="" /> <span>See It Think</span>
          </h1>
          <Segments label={t`View`} options={PLACES} value={place} onChange={returnTo} />
          <Appearance className="push" />
        </div>
        <SiteNotices />
        <Offer status={status} />
      </header>
      {table && place === "chat" && !returning && <StoredAnswer table={table} />}
      {table && place === "labs" && <LabsView table={table} Later={LaterLab} />}
      {table && place === "saved" && (reports ? <Reports /> : <Library table={table} />)}
      {table && place === "models" && (
        <main className="models">
          <ModelList current={undefined} busy={!idle} />
        </main>
      )}
    </div>
  );
}
