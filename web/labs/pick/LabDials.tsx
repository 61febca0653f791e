import type { ReactNode } from "react";

import { NumberDial } from "../../dials/NumberDial";
import { dialTable } from "../../state/tables";
import { labDials, WILD } from "./wrongCity";

export function LabDials({
  value,
  onChange,
}: {
  value: typeof WILD;
  onChange: (dials: typeof WILD) => void;
}): ReactNode {
  const table = dialTable();
  return (
    <div className="lab-dials">
      {table.dials
        .filter(({ name }) => name in WILD)
        .map((dial) => (
          <NumberDial
            key={dial.name}
            dial={dial}
            dials={{ ...table.defaults, ...labDials(value) }}
            onChange={({ temperature, top_k, top_p }) =>
              onChange({ temperature: Number(temperature), top_k: Number(top_k), top_p: Number(top_p) })
            }
          />
        ))}
    </div>
  );
}
