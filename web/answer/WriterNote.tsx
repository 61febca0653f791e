import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { modelsApi } from "../api/models";
import { once } from "../state/once";
import { PRECISIONS } from "../state/precisions";
import { nameAmong } from "../shared/variants";
import type { Answer } from "../state/feed";
import { attempt } from "../state/problem";
import { useModel } from "../state/server";

/** Says why the loaded model cannot run an answer again. If only the precision differs, it offers the way back. */
export function WriterNote({ answer: { model: writer } }: { answer: Answer }): ReactNode {
  const loaded = useModel();
  const sameWeights = writer.fingerprint
    ? writer.fingerprint === loaded.fingerprint
    : writer.name === loaded.name && writer.revision === loaded.revision;
  const back = sameWeights && loaded.engine.host === null && PRECISIONS.find(([name]) => name === writer.precision);
  const switchBack = (precision: (typeof PRECISIONS)[number][0]): Promise<unknown> =>
    attempt(modelsApi.switchTo({ name: loaded.source, precision }));
  return (
    <span className="writer-note">
      {t`Only ${nameAmong(writer, [loaded])} can run this answer again, and ${nameAmong(loaded, [writer])} is loaded.`}{" "}
      {back && (
        <button className="bare link" onClick={() => void once("switch back", () => switchBack(back[0]))}>
          {t`Switch to ${back[1]}`}
        </button>
      )}
    </span>
  );
}
