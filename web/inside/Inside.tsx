import "./inside.css";

import { type ReactNode, useState } from "react";

import type { Place } from "../api/client";
import { Attention, type Heads } from "./Attention";
import { Lens } from "./Lens";

/** The wall's look inside one token. Nothing runs until it is opened. */
export function Inside({ view, answer, position }: Place & { view: "inside" | "attention" }): ReactNode {
  const [heads, setHeads] = useState<Heads>({ layer: 0, head: 0 });
  const place = { answer, position };
  return (
    <div className="scrolls" tabIndex={0} role="group" aria-label="Inside">
      {view === "inside" && <Lens spot={place} />}
      {view === "attention" && (
        <Attention spot={place} heads={heads} onChange={(change) => setHeads({ ...heads, ...change })} />
      )}
    </div>
  );
}
