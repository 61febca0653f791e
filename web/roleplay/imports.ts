// Every import button and every drop comes here, and the server tells the kind of file from what is in it.
import { t } from "@lingui/core/macro";
import { create } from "zustand";

import { lessonApi } from "../api/lessons";
import { messageOf } from "../api/messageOf";
import { type ImportResult, roleplayApi } from "../api/roleplay";
import { fetchNow } from "../api/transport";
import { takeReports } from "../state/droppedReports";
import { changingLists } from "../state/lists";
import { goTo, useLooking } from "../state/looking";
import { tell } from "../state/problem";
import { modelOf, useFeed } from "../state/server";
import { switchLorebook, takePreset } from "./usePlay";

/** What a file became and whether it was put to use, or why it was refused. */
export type Outcome = { file: ImportResult; inUse: boolean } | { refusal: string };

export const useImports = create(() => ({ outcomes: [] as Outcome[], busy: false }));

/** A lesson comes back under the name of its stored file, which means nothing to the user. */
async function titleOfLesson(name: string): Promise<string> {
  return (await fetchNow(lessonApi.list())).lessons.find((lesson) => lesson.name === name)?.title ?? name;
}

async function importOne(chosen: File): Promise<Outcome> {
  try {
    const file = await changingLists(roleplayApi.importFile(chosen));
    if (file.kind === "lesson") return { file: { ...file, name: await titleOfLesson(file.name) }, inUse: false };
    const inUse = modelOf(useFeed.getState()) !== undefined;
    if (inUse && file.kind === "lorebook") switchLorebook(file.id, true, file.earlier_versions);
    if (inUse && file.kind === "preset") takePreset(file);
    return { file, inUse };
  } catch (failure) {
    return { refusal: messageOf(failure) };
  }
}

/** Goes to a view that shows the outcomes, unless this one does. */
function showOutcomes(outcomes: Outcome[]): void {
  if (useLooking.getState().view === "saved" || !modelOf(useFeed.getState())) return;
  const lessons = outcomes.flatMap((outcome) =>
    "file" in outcome && outcome.file.kind === "lesson" ? outcome.file : [],
  );
  if (lessons.length < outcomes.length) return goTo("roleplay");
  useImports.setState({ outcomes: [] });
  goTo("labs", "lessons");
  tell(t`Added to the lessons: ${lessons.map(({ name }) => `“${name}”`).join(", ")}.`);
}

/** Imports files of any kind. A lorebook and a preset are put to use at once, if a model is loaded. */
export async function importFiles(chosen: File[]): Promise<void> {
  const files = takeReports(chosen);
  if (files.length === 0) return;
  useImports.setState({ outcomes: [], busy: true });
  // A chat looks for its character, so the cards go first.
  const isChat = ({ name }: File): number => Number(name.endsWith(".jsonl"));
  const outcomes: Outcome[] = [];
  for (const file of files.toSorted((a, b) => isChat(a) - isChat(b))) outcomes.push(await importOne(file));
  useImports.setState({ outcomes, busy: false });
  showOutcomes(outcomes);
}
