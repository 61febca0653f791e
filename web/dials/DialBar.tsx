import "./dials.css";

import type { ReactNode } from "react";

import { useDialTable } from "../state/server";
import { setDials, useSetup } from "../state/setup";
import { ContextDial } from "./ContextDial";
import { changedDials } from "./describe";
import { type DialProps, NumberDial } from "./NumberDial";
import { PresetMenu } from "./PresetMenu";

export function BasicDials({ dials, onChange }: Omit<DialProps, "dial">): ReactNode {
  return useDialTable()
    .dials.filter((dial) => dial.group === "Basic")
    .map((dial) => <NumberDial key={dial.name} dial={dial} dials={dials} onChange={onChange} />);
}

/** The four basic dials and the context, which stay in front, and the way to all the others. */
export function DialBar({ more, onMore }: { more: boolean; onMore: (open: boolean) => void }): ReactNode {
  const table = useDialTable();
  const dials = useSetup((setup) => setup.dials);
  const seed = useSetup((setup) => setup.seed);
  const hidden = changedDials(dials, table).filter((dial) => dial.group !== "Basic").length + (seed === null ? 0 : 1);
  return (
    <section className="dial-bar" aria-label="Dials">
      <BasicDials dials={dials} onChange={setDials} />
      <ContextDial />
      <div className="dial-extras">
        <PresetMenu label="Preset" dials={dials} onChange={setDials} />
        <button aria-expanded={more} onClick={() => onMore(!more)}>
          More dials{hidden > 0 && ` (${hidden} set)`}
        </button>
      </div>
    </section>
  );
}
