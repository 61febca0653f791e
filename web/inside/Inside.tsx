import "../labs/labs.css";
import "./inside.css";

import { type ReactNode, useState } from "react";

import type { Spot } from "../api/labs";
import type { Tab } from "../state/address";
import { Attention, type Heads } from "./Attention";
import { Embeddings } from "./Embeddings";
import { Lens } from "./Lens";
import { Weights } from "./Weights";

interface Props {
  part: Tab;
  spot: Spot;
  heads: Heads;
  onHeads: (change: Partial<Heads>) => void;
}

/** One part of the picture, opened. Nothing runs until then. */
export function InsidePart({ part, spot, heads, onHeads }: Props): ReactNode {
  if (part === "attention") return <Attention spot={spot} heads={heads} onChange={onHeads} />;
  if (part === "embeddings") return <Embeddings spot={spot} />;
  return part === "weights" ? <Weights /> : <Lens spot={spot} />;
}

export function Inside({ part, spot }: Pick<Props, "part" | "spot">): ReactNode {
  const [heads, setHeads] = useState<Heads>({ layer: 0, head: 0 });
  return (
    <div className="scrolls" tabIndex={0} role="group" aria-label="Inside">
      <InsidePart part={part} spot={spot} heads={heads} onHeads={(change) => setHeads({ ...heads, ...change })} />
    </div>
  );
}
