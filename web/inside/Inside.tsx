import "./inside.css";

import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import type { Spot } from "../api/labs";
import type { Tab } from "../state/address";
import { Attention } from "./Attention";
import { Embeddings } from "./Embeddings";
import { Lens } from "./Lens";
import { Weights } from "./Weights";

interface Props {
  part: Tab;
  spot: Spot;
  /** The picture of the model, which stands between the part's sentence and its details. */
  children: ReactNode;
}

/** One part of the picture, opened. Nothing runs until then. */
export function Inside({ part, spot, children }: Props): ReactNode {
  return (
    <div className="inside scrolls" tabIndex={0} role="group" aria-label={t`Inside`}>
      {part === "inside" && <Lens spot={spot} />}
      {part === "attention" && <Attention spot={spot} />}
      {part === "embeddings" && <Embeddings spot={spot} />}
      {part === "weights" && <Weights />}
      {children}
    </div>
  );
}
