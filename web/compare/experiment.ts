// What Side by side and the comparison of models have in common.
import { t } from "@lingui/core/macro";

import * as actions from "../state/actions";
import type { Answer } from "../state/feed";
import { goTo } from "../state/looking";
import { once } from "../state/once";
import { newSeed } from "../state/seed";
import { useFeed } from "../state/server";
import { currentSetup } from "../state/setup";

const MOST_LABEL_BYTES = 200;

/** All columns roll the same dice, so that any difference between them comes from what is being compared. */
export const sharedSeed = (): number => currentSetup().seed ?? newSeed();

/** A column's heading for the phones, cut to the length that the server takes. */
export function labelFrom(heading: string): string {
  const { read } = new TextEncoder().encodeInto(heading, new Uint8Array(MOST_LABEL_BYTES - 3));
  return read < heading.length ? `${heading.slice(0, read)}…` : heading;
}

/** Makes an experiment's answer the end of the chat, and goes there. Gives whether that worked. */
export async function keep({ id }: Answer): Promise<boolean> {
  await once("keep an answer", () => actions.show(id));
  const kept = useFeed.getState().shown === id;
  if (kept) goTo("chat");
  return kept;
}

/** Says what keeping an answer will do to the chat. */
export function whatKeepingDoes({ parent }: Answer): string {
  return parent === null
    ? t`The chat then ends at this answer, as another version of the first exchange. Nothing is deleted.`
    : t`The chat then ends at this answer, as another version of its turn. Nothing is deleted.`;
}
