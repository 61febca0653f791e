import "./inside.css";

import { type ReactNode, useState } from "react";

import type { Place } from "../api/client";
import { Segments } from "../shared/Segments";
import { Attention, type Heads } from "./Attention";
import { LeaveOut } from "./LeaveOut";
import { Lens } from "./Lens";

const VIEWS = [
  ["lens", "Layer by layer"],
  ["attention", "Attention"],
  ["without", "Leave a part out"],
] as const;

/** The wall's look inside one token. Nothing runs until it is opened. */
export function Inside({ answer, position }: Place): ReactNode {
  const [view, setView] = useState<(typeof VIEWS)[number][0]>("lens");
  const [heads, setHeads] = useState<Heads>({ layer: 0, head: 0 });
  const place = { answer, position };
  return (
    <>
      <Segments label="What to see inside" options={VIEWS} value={view} onChange={setView} />
      <div className="scrolls" tabIndex={0} role="group" aria-label="Inside">
        {view === "lens" && <Lens spot={place} />}
        {view === "attention" && (
          <Attention spot={place} heads={heads} onChange={(change) => setHeads({ ...heads, ...change })} />
        )}
        {view === "without" && <LeaveOut key={answer} place={place} />}
      </div>
    </>
  );
}
