import type { ReactNode } from "react";

import { type Character, roleplayApi } from "../api/roleplay";
import { IS_SITE } from "../site/isSite";
import { useLatestReply } from "../state/useLatestReply";

// An id stands for the same file for good, so each picture is fetched once.
const addresses = new Map<string, Promise<string>>();

/** The site has no server for an image to ask, so there the picture comes through the API. */
function useAddress(id: string | undefined): string | undefined {
  const { reply } = useLatestReply(IS_SITE ? id : undefined, async (id) => {
    if (id === undefined) return undefined;
    if (!addresses.has(id))
      addresses.set(
        id,
        roleplayApi.portrait(id).then((picture) => URL.createObjectURL(picture)),
      );
    return addresses.get(id);
  });
  return IS_SITE ? reply : id && `/api/imports/portrait?id=${encodeURIComponent(id)}`;
}

export function Portrait({ character: { id, name, portrait } }: { character: Character }): ReactNode {
  const address = useAddress(portrait ? id : undefined);
  return portrait && address ? (
    <img className="portrait" src={address} alt="" loading="lazy" />
  ) : (
    <span className="portrait" aria-hidden>
      {[...name][0]}
    </span>
  );
}
