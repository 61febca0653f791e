import "./heat.css";

import { t } from "@lingui/core/macro";
import { type CSSProperties, Fragment, type KeyboardEvent, type ReactNode } from "react";

const LAYERS_NAMED = 16;
const MARKED_FROM = 0.5;
const MOVES: Record<string, Cell> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export type Cell = [layer: number, row: number];

export interface Heat {
  /** From -1 to 1, or null while it is not measured. */
  value: number | null;
  title: string;
  struck?: boolean;
  /** Written in the cell, in the place of its mark. */
  text?: string;
}

interface Props {
  label: string;
  /** "sides" is for and against. The others run from nothing to much. */
  scale: "sides" | "sure" | "attention";
  /** What the two ends of the scale mean. */
  ends: [low: string, high: string];
  layers: number;
  rows: ReactNode[];
  heatAt: (layer: number, row: number) => Heat;
  chosen?: Cell | undefined;
  onChoose?: (cell: Cell) => void;
  /** Hears which cell the pointer moves over. One that was left there before the grid came points at nothing. */
  onPoint?: (cell: Cell | undefined) => void;
}

/** A cell for a part that this layer does not have. */
export const ABSENT: Heat = { value: 0, title: t`This layer has none`, text: "–" };

/** A painted table with a column for each layer. The arrow keys move the choice. */
export function HeatGrid(props: Props): ReactNode {
  const { label, scale, ends, layers, rows, heatAt, chosen, onChoose, onPoint } = props;
  const columns = [...Array(layers).keys()];
  function move(event: KeyboardEvent): void {
    const step = MOVES[event.key];
    if (!step || !onChoose) return;
    event.preventDefault();
    event.stopPropagation();
    const [layer, row] = chosen ? [chosen[0] + step[0], chosen[1] + step[1]] : [0, 0];
    if (layer in columns && row in rows) onChoose([layer, row]);
  }
  function paint(layer: number, row: number): ReactNode {
    const { value, title, struck, text } = heatAt(layer, row);
    const strength = Math.min(1, Math.abs(value ?? 0));
    const against = (value ?? 0) < 0;
    return (
      <i
        key={layer}
        title={title}
        data-against={against}
        data-waiting={value === null}
        data-chosen={chosen?.[0] === layer && chosen[1] === row}
        style={{ "--strength": `${100 * strength}%` } as CSSProperties}
        onClick={onChoose && (() => onChoose([layer, row]))}
        onPointerMove={onPoint && (() => onPoint([layer, row]))}
        onPointerLeave={onPoint && (() => onPoint(undefined))}
      >
        {struck ? "×" : (text ?? (strength >= MARKED_FROM && (scale !== "sides" ? "•" : against ? "▼" : "▲")))}
      </i>
    );
  }
  return (
    <figure className="heat" data-scale={scale} style={{ "--layers": layers } as CSSProperties}>
      <div className="heat-cells" role="group" aria-label={label} tabIndex={onChoose && 0} onKeyDown={move}>
        {rows.map((name, row) => (
          <Fragment key={row}>
            <span className="heat-row">{name}</span>
            {columns.map((layer) => paint(layer, row))}
          </Fragment>
        ))}
        <span className="heat-row">{t`Layer`}</span>
        {columns.map((layer) => (
          <span key={layer}>{layer % Math.ceil(layers / LAYERS_NAMED) === 0 && layer}</span>
        ))}
      </div>
      <figcaption className="row small">
        {ends[0]} <i /> {ends[1]}
      </figcaption>
    </figure>
  );
}
