// The report's views bring every lab's figures with them, so they are fetched when one is opened.
import type { ReactNode } from "react";

import { fetchedLater } from "../shared/fetchedLater";
import type { ViewName } from "../state/address";
import { useLooking } from "../state/looking";

const ReportView = fetchedLater(async () => (await import("./ReportView")).ReportView);
const ClassView = fetchedLater(async () => (await import("./ClassView")).ClassView);

export const isAboutReports = (view: ViewName | undefined): boolean => view === "report" || view === "class";

export function Reports(): ReactNode {
  const { view, section } = useLooking();
  return view === "class" ? <ClassView /> : <ReportView key={section} />;
}
