import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";

import { IS_SITE } from "../api/isSite";
import { type Character, roleplayApi } from "../api/roleplay";
import { cache, fetchNow } from "../api/transport";

/** The site has no server for an image to ask, so there the picture comes through the API. */
function useAddress(id: string | undefined): string | undefined {
  // An id stands for the same file for good, so each picture is fetched once.
  const { data } = useQuery(
    {
      queryKey: ["portrait", id],
      queryFn: async () => URL.createObjectURL(await fetchNow(roleplayApi.portrait(id ?? ""))),
      enabled: IS_SITE && id !== undefined,
      gcTime: Infinity,
    },
    cache,
  );
  return IS_SITE ? data : id && `/api/imports/portrait?id=${encodeURIComponent(id)}`;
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
