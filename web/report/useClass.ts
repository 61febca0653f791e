import { useEffect, useState } from "react";

import { messageOf } from "../api/messageOf";
import { useDroppedReports } from "../state/droppedReports";
import { modelOf, useFeed } from "../state/server";
import { type Check, check } from "./check";
import { type ReadFinding, type ReadReport, readReport } from "./readReport";

export interface Handed extends ReadReport {
  file: File;
}

interface Class {
  reports: Handed[];
  problems: string[];
  checks: ReadonlyMap<ReadFinding, Check>;
  busy: boolean;
}

const read = new WeakMap<File, Promise<Handed | string>>();

function readOnce(file: File): Promise<Handed | string> {
  const reading = read.get(file) ?? readReport(file).then((report) => ({ ...report, file }), messageOf);
  read.set(file, reading);
  return reading;
}

/** Reads the dropped reports, and runs their findings one after another while the view is open. */
export function useClass(): Class {
  const files = useDroppedReports((dropped) => dropped.files);
  const identity = useFeed((feed) => modelOf(feed)?.identity);
  const [state, setState] = useState<Class>({ reports: [], problems: [], checks: new Map(), busy: true });
  useEffect(() => {
    let over = false;
    void (async () => {
      const all = await Promise.all(files.map(readOnce));
      const reports = all.filter((one) => typeof one !== "string");
      const problems = all.filter((one) => typeof one === "string");
      const [checks, known] = [new Map<ReadFinding, Check>(), new Map<string, never>()];
      for (const finding of reports.flatMap(({ findings }) => findings)) {
        if (over) return;
        setState({ reports, problems, checks: new Map(checks), busy: true });
        checks.set(finding, await check(finding, modelOf(useFeed.getState()), known));
      }
      if (!over) setState({ reports, problems, checks, busy: false });
    })();
    return () => void (over = true);
  }, [files, identity]);
  return state;
}
