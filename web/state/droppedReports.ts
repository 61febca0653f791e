// The reports that were dropped on this tab. They are other people's work, so nothing stores them.
import { create } from "zustand";

import { goTo } from "./looking";

export const useDroppedReports = create<{ files: File[] }>(() => ({ files: [] }));

const isSame = (a: File, b: File): boolean =>
  a.name === b.name && a.size === b.size && a.lastModified === b.lastModified;

export function addReports(added: File[]): void {
  if (added.length === 0) return;
  useDroppedReports.setState(({ files }) => ({
    files: [...files, ...added.filter((file) => !files.some((other) => isSame(file, other)))],
  }));
  goTo("class");
}

/** A web page can only be a report, wherever it is dropped. Gives the other files. */
export function takeReports(files: File[]): File[] {
  const isPage = ({ name }: File): boolean => /\.html?$/i.test(name);
  addReports(files.filter(isPage));
  return files.filter((file) => !isPage(file));
}
