import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { libraryApi } from "../api/library";
import { inWords } from "../language/sentences";
import { attempt } from "../state/problem";
import { useFeed } from "../state/server";
import { useWorker } from "../api/worker";
import { Invited } from "../wall/Invited";
import { haveModel } from "./haveModel";
import { useUsualModel } from "./useUsualModel";

export function SiteNotices(): ReactNode {
  const problem = useWorker((worker) => worker.storageProblem);
  const { getIt } = useUsualModel();
  const title = useFeed((feed) => (feed.answers.size > 0 ? feed.storage.title : undefined));
  return (
    <>
      {problem && (
        <p className="notice unsaved row" role="alert">
          <span>
            <b>{t`Not saved.`}</b> {inWords(problem)}
          </span>
          {title !== undefined && (
            <button onClick={() => void attempt(libraryApi.exportJson(title))}>{t`Download it`}</button>
          )}
        </p>
      )}
      <Invited getIt={getIt} haveModel={haveModel} />
    </>
  );
}
