// The edits in hand. They are an experiment in this tab's address, until the user keeps them for the chat.
import { t } from "@lingui/core/macro";

import { insideApi, type ModelEdits, type VectorList } from "../api/inside";
import { type List, useList } from "./lists";
import { modelOf, useFeed } from "./server";
import { useSetup } from "./setup";
import { useDetail } from "./useDetail";

export const MIXER_NAMES = { attention: t`attention`, delta_net: "DeltaNet", convolution: t`convolution` };
const PART_NAMES: Record<string, string> = { head: t`head`, mixer: t`mixer`, expert: t`expert`, mlp: "MLP" };

export const NO_EDITS: ModelEdits = { off: [], steer: [] };

export const isEmpty = ({ off, steer }: ModelEdits): boolean => off.length + steer.length === 0;

const keyOf = ({ off, steer }: ModelEdits): string =>
  JSON.stringify([off.toSorted(), steer.flatMap(({ vector, strength }) => (strength ? [vector, strength] : []))]);

export const sameEdits = (a: ModelEdits, b: ModelEdits = NO_EDITS): boolean => keyOf(a) === keyOf(b);

export const withPart = ({ off, steer }: ModelEdits, part: string, isOff: boolean): ModelEdits => ({
  off: [...off.filter((other) => other !== part), ...(isOff ? [part] : [])],
  steer,
});

/** With no strength, the vector is taken out. */
export function withVector({ off, steer }: ModelEdits, vector: string, strength?: number): ModelEdits {
  const place = steer.findIndex((other) => other.vector === vector);
  const added = strength === undefined ? [] : [{ vector, strength }];
  return { off, steer: place < 0 ? [...steer, ...added] : steer.toSpliced(place, 1, ...added) };
}

/** "head 9.6" for "head:9.6". A mixer goes by its kind in the model that is in use. */
export function partLabel(part: string): string {
  const [kind = "", place = ""] = part.split(":");
  const mixer = modelOf(useFeed.getState())?.mixers[Number(place)];
  return `${kind === "mixer" && mixer ? MIXER_NAMES[mixer] : (PART_NAMES[kind] ?? kind)} ${place}`;
}

export interface EditsInHand {
  edits: ModelEdits;
  /** They differ from those that the chat keeps. */
  isTrial: boolean;
  tryOut: (edits: ModelEdits) => void;
}

export function useEditsInHand(): EditsInHand {
  const [trying, setTrying] = useDetail("trying");
  const kept = useSetup((setup) => setup.edits);
  const { off, steer } = trying ?? kept;
  return {
    edits: { off, steer: steer.map(({ vector, strength }) => ({ vector, strength })) },
    isTrial: trying !== null && !sameEdits(trying, kept),
    tryOut: (next) => setTrying(isEmpty(next) && isEmpty(kept) ? null : next),
  };
}

export const useVectors = (): List<VectorList> => useList(insideApi.vectors());

/** Whether a vector is a ready-made one that this model has yet to measure. */
export const isUnmade = (id: string, { vectors, ready_made }: VectorList): boolean =>
  ready_made.some((pair) => pair.id === id) && !vectors.some((vector) => vector.id === id);
