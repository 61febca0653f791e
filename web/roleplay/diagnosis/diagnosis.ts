import { t } from "@lingui/core/macro";
import { useEffect, useEffectEvent } from "react";
import { create } from "zustand";

import { api, type Place } from "../../api/client";
import { messageOf } from "../../api/messageOf";
import { type Diagnosis, type Evidence, roleplayApi } from "../../api/roleplay";
import type { Aside, Dials } from "../../api/types";
import { sameDials } from "../../dials/describe";
import type { NamedDials } from "../../state/address";
import { usePresets } from "../../state/lists";
import { goTo, look } from "../../state/looking";
import { once } from "../../state/once";
import { attempt } from "../../state/problem";
import { currentModel, fill, shownOf, untilFeed, useFeed, useModel, useShown } from "../../state/server";
import { changeSetup, currentSetup, setupWritten, useSetup } from "../../state/setup";
import { nextGroup, pathTo } from "../../state/tree";
import { setDetail, useDetail } from "../../state/useDetail";

const YOUR_DIALS = t`Your dials`;

/** Null dials are those that the chat was written with. */
export type Setting = NamedDials | { title: string; dials: null };

interface Result {
  diagnosis: Diagnosis;
  settings: Setting[];
  /** What it describes: the conversation, the chat's last answer and its length, and the model that read it. */
  of: { since: number; answer: number; length: number; model: string };
}

/** The result is kept outside the view, so that a look at the evidence does not lose it. */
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
      : { title: t`As it was written`, dials: null };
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
  setDetail("diagnosed", other ? [other.title] : []);
  void once("diagnose", () => diagnoseShown(other));
}

/** This conversation's diagnosis, with what has changed since it was made, if anything has. */
export function useDiagnosis(): (Result & { changed: string | undefined }) | undefined {
  const result = useDiagnosing((diagnosing) => diagnosing.result);
  const since = useFeed((feed) => feed.since);
  const last = useShown();
  const { identity } = useModel();
  const others = useOtherSettings();
  // After a reload, or in another tab, the address says which diagnosis was on screen.
  const [diagnosed] = useDetail("diagnosed");
  const other = others.find(({ title }) => title === diagnosed?.[0]);
  const missing = diagnosed !== null && !result && (diagnosed.length === 0 || other !== undefined);
  const makeAgain = useEffectEvent(() => diagnose(other));
  useEffect(() => void (missing && makeAgain()), [missing]);
  if (result?.of.since !== since) return undefined;
  const { of, settings } = result;
  const moved = settings.find(
    ({ title, dials }) => dials && !others.some((now) => now.title === title && sameDials(now.dials, dials)),
  );
  const changes: [boolean, string][] = [
    [last?.id !== of.answer || last.length !== of.length, t`the chat has changed`],
    [identity !== of.model, t`another model has been loaded`],
    [moved !== undefined, moved?.title === YOUR_DIALS ? t`your dials have changed` : t`that preset has changed`],
  ];
  return { ...result, changed: changes.find(([happened]) => happened)?.[1] };
}

/** A text that another model wrote has none of this model's tokens, so it is scored in an answer beside the chat. */
async function placeOf({ answer, position, lead_in, written }: Evidence): Promise<Place | undefined> {
  if (position !== null) return { answer, position };
  const { answers } = useFeed.getState();
  const aside: Aside = { kind: "score", group: nextGroup(answers), column: 0, label: "" };
  const { id } = await api.ask({
    beside: answer,
    text: answers.get(answer)?.ending?.text ?? "",
    aside,
    use_setup: true,
  });
  const tokens = (await untilFeed((feed) => feed.answers.get(id)?.ending)).answers.get(id)?.tokens ?? [];
  let text = "";
  const found = tokens.findIndex((token) => (text += token.text).endsWith(lead_in + written));
  return { answer: id, position: Math.max(0, found) };
}

/**
 * Goes to an answer, and to a token's funnel under the setting that the evidence is for. The chat and its dials stay
 * as they are, so an answer that is not on the shown path is looked at under Branches.
 */
export async function showEvidence(answer: number, evidence?: Evidence, setting?: Setting): Promise<void> {
  const pinned = evidence && (await once("open evidence", () => attempt(placeOf(evidence))));
  if (evidence && !pinned) return;
  const feed = useFeed.getState();
  const inChat = pathTo(feed.answers, shownOf(feed)).some(({ id }) => id === answer);
  goTo(inChat ? "chat" : "branches");
  look({ wanted: answer });
  if (!pinned) return;
  fill(pinned.answer);
  if (inChat) changeSetup({ reading: false });
  look({ pinned, tab: "funnel", whatIf: setting?.dials ? setting : false });
}
