import { t } from "@lingui/core/macro";
import { type ReactNode, useState } from "react";

import { api } from "../api/client";
import type { DialTable, Status } from "../api/types";
import { LabsView } from "../labs/LabsView";
import { LaterLab } from "../labs/LaterLab";
import { inWords } from "../language/sentences";
import { Library } from "../library/Library";
import { ModelList } from "../models/ModelList";
import { Switching } from "../models/Switching";
import { isAboutReports, Reports } from "../report/lazily";
import { Segments } from "../shared/Segments";
import { START } from "../state/address";
import { openAddress, returnTo, useLooking } from "../state/looking";
import { useAttempt } from "../state/useAttempt";

const VIEWS = [
  ["saved", t`Saved`],
  ["labs", t`Labs`],
] as const;

/** The page while there is no model: how its loading goes, and all that needs none. */
export function Loading({ status, table }: { status: Status; table: DialTable | undefined }): ReactNode {
  const { attempt, error } = useAttempt();
  const [choosing, setChoosing] = useState(false);
  const lab = useLooking(({ view }) => view === "labs");
  const reports = useLooking(({ view }) => isAboutReports(view));
  const idle = status.state === "failed" || status.state === "off";
  return (
    <div className="wall">
      <header className="loading">
        <h1>See It Think</h1>
        {status.state === "failed" && (
          <p className="problem" role="alert">
            {error ?? inWords(status.error ?? "")}
          </p>
        )}
        {status.state === "off" && (
          <p role="status">{t`No model is loaded. Saved conversations and some labs need none.`}</p>
        )}
        {idle ? (
          <>
            <button className="main" onClick={() => void attempt(api.retryLoading())}>
              {status.state === "failed" ? t`Try again` : t`Load the model`}
            </button>
            <button aria-pressed={choosing} onClick={() => setChoosing(!choosing)}>{t`Choose another`}</button>
          </>
        ) : (
          status.state !== "ready" && <Switching loading={status} cancels />
        )}
        <Segments
          label={t`View`}
          options={VIEWS}
          value={lab ? "labs" : "saved"}
          onChange={(view) => (view === "labs" ? returnTo(view) : openAddress(START))}
        />
        {status.notices?.map((notice) => (
          <p key={notice} className="small">
            {inWords(notice)}
          </p>
        ))}
      </header>
      {choosing && idle ? (
        <ModelList current={undefined} busy={false} />
      ) : (
        table && (lab ? <LabsView Later={LaterLab} table={table} /> : reports ? <Reports /> : <Library table={table} />)
      )}
    </div>
  );
}
