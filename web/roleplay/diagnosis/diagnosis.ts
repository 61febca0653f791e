import { create } from "zustand";

import { messageOf } from "../../api/client";
import { type Diagnosis, roleplayApi } from "../../api/roleplay";
import type { Dials } from "../../api/types";
import { sameDials } from "../../dials/describe";
import { once } from "../../shared/once";
import { usePresets } from "../../state/lists";
import { goTo, look, type NamedDials } from "../../state/looking";
import { currentModel, fill, shownOf, useFeed, useModel, useShown } from "../../state/server";
import { changeSetup, currentSetup, setupWritten, useSetup } from "../../state/setup";
import { pathTo } from "../../state/tree";

const YOUR_DIALS = "Your dials";

/** Null dials are those that the chat was written with. */
export type Setting = NamedDials | { title: string; dials: null };

interface Result {
  diagnosis: Diagnosis;
  settings: Setting[];
  /** What it describes: the conversation, the chat's last answer and its length, and the model that read it. */
  of: { since: number; answer: number; length: number; model: string };
}

/** It is kept outside the view, so that a look at the evidence does not lose the result. */
export const useDiagnosing = create<{ result?: Result; busy: boolean; error?: string | undefined }>(() => ({
  busy: false,
}));

/** What a chat can be scored under, besides the dials that wrote it. */
export function useOtherSettings(): NamedDials[] {
  const dials: Dials = useSetup((setup) => setup.dials);
  return [{ title: YOUR_DIALS, dials }, ...usePresets().map((preset) => ({ title: preset.name, dials: preset.dials }))];
}

async function diagnoseShown(other: NamedDials | undefined): Promise<void> {
  const feed = useFeed.getState();
  const last = shownOf(feed);
  if (!last) return;
  // An imported chat does not say which dials wrote it.
  const first: Setting =
    last.origin?.from === "sillytavern"
      ? { title: YOUR_DIALS, dials: currentSetup().dials }
      : { title: "As it was written", dials: null };
  const settings = other ? [first, other] : [first];
  const of = { since: feed.since, answer: last.id, length: last.length, model: currentModel().identity };
  useDiagnosing.setState({ busy: true, error: undefined });
  try {
    await setupWritten();
    const request = { settings: settings.map(({ dials }) => dials), use_setup: true };
    useDiagnosing.setState({ result: { diagnosis: await roleplayApi.diagnose(last.id, request), settings, of } });
  } catch (failure) {
    useDiagnosing.setState({ error: messageOf(failure) });
  }
  useDiagnosing.setState({ busy: false });
}

/** Diagnoses the shown chat, and scores the same text under `other` beside it. */
export function diagnose(other?: NamedDials): void {
  void once("diagnose", () => diagnoseShown(other));
}

/** This conversation's diagnosis, with what has changed since it was made, if anything has. */
export function useDiagnosis(): (Result & { changed: string | undefined }) | undefined {
  const result = useDiagnosing((diagnosing) => diagnosing.result);
  const since = useFeed((feed) => feed.since);
  const last = useShown();
  const { identity } = useModel();
  const others = useOtherSettings();
  if (result?.of.since !== since) return undefined;
  const { of, settings } = result;
  const moved = settings.find(
    ({ title, dials }) => dials && !others.some((now) => now.title === title && sameDials(now.dials, dials)),
  );
  const changes: [boolean, string][] = [
    [last?.id !== of.answer || last.length !== of.length, "the chat has changed"],
    [identity !== of.model, "another model has been loaded"],
    [moved !== undefined, moved?.title === YOUR_DIALS ? "your dials have changed" : "that preset has changed"],
  ];
  return { ...result, changed: changes.find(([happened]) => happened)?.[1] };
}

/**
 * Goes to an answer, and to a token's funnel under the setting that the evidence is for. The chat and its dials stay
 * as they are, so an answer that is not on the shown path is looked at under Branches.
 */
export function showEvidence(answer: number, position: number | null, setting?: Setting): void {
  const feed = useFeed.getState();
  const inChat = pathTo(feed.answers, shownOf(feed)).some(({ id }) => id === answer);
  goTo(inChat ? "chat" : "branches");
  look({ wanted: answer });
  if (position === null) return;
  fill(answer);
  if (inChat) changeSetup({ reading: false });
  look({ pinned: { answer, position }, tab: "funnel", whatIf: setting?.dials ? setting : false });
}
