import "./findings.css";

import { t } from "@lingui/core/macro";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";

import { findingsApi } from "../api/findings";
import { saveFile } from "../api/transport";
import { plural } from "../shared/format";
import { Popup } from "../shared/Popup";
import { Problem } from "../shared/Problem";
import { changingLists, useList } from "../state/lists";
import { goTo } from "../state/looking";
import { once } from "../state/once";
import { useAttempt } from "../state/useAttempt";
import type { Described } from "./described";
import { findingOf, pictureOf, type Source, useSource } from "./source";

const DRAWINGS = "svg[role=img], .heat";

function Ways({ source }: { source: Source }): ReactNode {
  const { attempt, error } = useAttempt();
  const [status, setStatus] = useState("");
  const report = useList(findingsApi.inHand()).reply;

  const way = (name: string, done: string, act: () => Promise<unknown>): ReactNode => (
    <button
      onClick={() =>
        void once("save a finding", async () => {
          setStatus(t`Making the picture…`);
          setStatus((await attempt(act().then(() => done))) ?? "");
        })
      }
    >
      {name}
    </button>
  );
  const save = (kind: "png" | "svg") => async (): Promise<void> => {
    const { described, picture } = await pictureOf(source, kind);
    saveFile(`${described.title}.${kind}`, picture);
  };
  // Safari takes the picture only if it is promised during the click.
  const copy = (): Promise<void> =>
    navigator.clipboard.write([
      // eslint-disable-next-line compat/compat -- Its button shows only where the browser has this.
      new ClipboardItem({ "image/png": pictureOf(source, "png").then(({ picture }) => picture) }),
    ]);
  const add = async (): Promise<unknown> =>
    changingLists(findingsApi.add(await findingOf(source), useSource.getState().lessonTitle));

  return (
    <>
      <div className="row">
        {"ClipboardItem" in window && way(t`Copy the picture`, t`Copied.`, copy)}
        {way(t`Save as PNG`, t`Saved.`, save("png"))}
        {source.view.querySelector(DRAWINGS) && way(t`Save as SVG`, t`Saved.`, save("svg"))}
      </div>
      <div className="row">
        {way(t`Add to the report`, t`Added.`, add)}
        {report && report.findings.length > 0 && (
          <button className="plain link" onClick={() => goTo("report", String(report.conversation))}>
            {t`Open the report: ${plural(report.findings.length, "finding")}`}
          </button>
        )}
      </div>
      <p className="small" role="status">
        {status}
      </p>
      <Problem>{error}</Problem>
    </>
  );
}

interface Props {
  describe: () => Promise<Described>;
  /** Where there is no room for its name, it is an icon. */
  brief?: boolean;
  /** A link to the view. */
  children?: ReactNode;
}

/** The one way to keep a view's result. The view is the nearest element around it with the class "pictured". */
export function SaveFinding({ describe, brief = false, children }: Props): ReactNode {
  const place = useRef<HTMLSpanElement>(null);
  const source = useSource((state) => state.source);
  const describeNow = useEffectEvent(describe);
  useEffect(() => {
    const view = place.current?.closest<HTMLElement>(".pictured");
    useSource.setState({ source: view ? { view, describe: () => describeNow() } : undefined });
    return () => useSource.setState({ source: undefined });
  }, []);
  return (
    <span ref={place} className="save-finding">
      <Popup name={brief ? "" : t`Save a finding`} label={t`Save a finding`}>
        <div className="stack">
          {source && <Ways source={source} />}
          {children}
        </div>
      </Popup>
    </span>
  );
}
