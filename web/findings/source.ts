// The view that has a result, and how that becomes a finding.
import { create } from "zustand";

import type { NewFinding, Rerun } from "../api/findings";
import type { Model } from "../api/types";
import { shortName } from "../shared/format";
import { dataUrlOf } from "./dataUrl";
import type { Described } from "./described";

export interface Source {
  view: HTMLElement;
  describe: () => Promise<Described>;
}

/** The view on screen that has a result, if one has, and the lesson in play, after which a report is named. */
export const useSource = create<{ source: Source | undefined; lessonTitle: string | null }>(() => ({
  source: undefined,
  lessonTitle: null,
}));

const PATIENCE_MS = 60_000;
const LOOK_AGAIN_MS = 100;

/** A folder or a server's address says more about a person than a report should, so only a hub's id stays whole. */
export const publicName = (name: string): string => (/^\w[\w.-]*\/[\w.:-]+$/.test(name) ? name : shortName(name));

export const NO_RERUN: Rerun = {
  model: "",
  fingerprint: "",
  precision: "",
  link: "",
  ids: [],
  text: "",
  off: [],
  steer: [],
};

export function rerunOn({
  name,
  fingerprint,
  precision,
}: Pick<Model, "name"> & { fingerprint?: string | null; precision?: string | null }): Rerun {
  return { ...NO_RERUN, model: publicName(name), fingerprint: fingerprint ?? "", precision: precision ?? "" };
}

function sentenceIn(view: HTMLElement): string {
  const copy = view.querySelector(".finding, .verdict, .how, h2[role=status]")?.cloneNode(true) as
    HTMLElement | undefined;
  for (const aside of copy?.querySelectorAll("button, [role=tooltip], .quiet") ?? []) aside.remove();
  for (const quoted of copy?.querySelectorAll("q") ?? []) quoted.replaceWith(`“${quoted.textContent}”`);
  return copy?.textContent.trim() ?? "";
}

/** Waits until the view has finished its work, so that no half-drawn result is kept. */
export async function describeResult({ view, describe }: Source): Promise<Described & { sentence: string }> {
  const isBusy = (): boolean =>
    view.isConnected && view.querySelector('[aria-busy="true"], [data-working], progress') !== null;
  for (let waited = 0; isBusy() && waited < PATIENCE_MS; waited += LOOK_AGAIN_MS)
    await new Promise((resolve) => setTimeout(resolve, LOOK_AGAIN_MS));
  const described = await describe();
  return { ...described, sentence: described.sentence ?? sentenceIn(view) };
}

/** The picture's code is fetched when the first one is made. */
export async function pictureOf(source: Source, kind: "png" | "svg"): Promise<{ described: Described; picture: Blob }> {
  const described = await describeResult(source);
  const { draw } = await import("./slide");
  return { described, picture: await draw(source.view, described, kind) };
}

export async function findingOf(source: Source): Promise<NewFinding> {
  const { described, picture } = await pictureOf(source, "png");
  const url = await dataUrlOf(picture);
  return { ...described, picture: url.slice(url.indexOf(",") + 1) };
}
