import type { ReactNode } from "react";

import { type Character, roleplayApi } from "../api/roleplay";

export function Portrait({ character: { id, name, portrait } }: { character: Character }): ReactNode {
  return portrait ? (
    <img className="portrait" src={roleplayApi.portrait(id)} alt="" loading="lazy" />
  ) : (
    <span className="portrait" aria-hidden>
      {[...name][0]}
    </span>
  );
}
