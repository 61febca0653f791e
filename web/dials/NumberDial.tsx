import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import type { DialDefinition, Dials } from "../api/types";
import { inWords } from "../language/sentences";
import { exact } from "../shared/format";
import { Term } from "../shared/Term";
import { useModel } from "../state/server";
import { dialTable } from "../state/tables";
import { parseNumber, parseWhole, refusal, whyIdle } from "./describe";
import { NumberField } from "./NumberField";

export interface DialProps {
  dial: DialDefinition;
  dials: Dials;
  onChange: (dials: Dials) => void;
}

/**
 * A slider over the usual range, and a field that takes whatever the formula allows. A brief one explains itself
 * only when asked.
 */
export function NumberDial({ dial, dials, onChange, brief = false }: DialProps & { brief?: boolean }): ReactNode {
  const model = useModel();
  const table = dialTable();
  const missing = model.engine.missing_dials[dial.name];
  const { name, label, slider } = dial;
  const usual = table.defaults[name] as number | null;
  const value = missing ? usual : (dials[name] as number | null);
  const set = (next: number | null): void => onChange({ ...dials, [name]: next ?? usual });

  // Where t`off` lies outside the range, as top-k's 0 does, it gets a notch of its own at the open end.
  const offNotch = usual !== null && usual < slider.min ? slider.max + slider.step : undefined;
  const atOffNotch = offNotch !== undefined && value !== null && value < slider.min;
  const idle = missing ?? whyIdle(dial, dials, table);
  const briefly = missing
    ? t`This engine lacks it`
    : dials.temperature === 0
      ? t`No effect at temperature 0`
      : t`No effect under Mirostat`;
  const off = value === usual && dial.stage !== "" && !atOffNotch;

  return (
    <fieldset className={idle ? "dial idle" : "dial"} data-dial={name} disabled={Boolean(missing)}>
      <div className="dial-head">
        <b>
          <Term
            means={[
              dial.does,
              t`Too much: ${dial.too_much}`,
              ...(brief && idle ? [t`Does nothing now. ${inWords(idle)}`] : []),
            ].join(" ")}
          >
            {label}
          </Term>
        </b>
        <span className="push small">{off && (name === "temperature" ? t`greedy` : t`off`)}</span>
        {brief && <output aria-hidden>{atOffNotch ? t`off` : value === null ? t`auto` : exact(value)}</output>}
        <NumberField
          label={t`${label}, typed`}
          value={atOffNotch ? null : value}
          placeholder={offNotch === undefined ? t`auto` : t`off`}
          parse={dial.kind === "whole" ? parseWhole : parseNumber}
          check={(typed) => refusal(dial, typed)}
          onChange={set}
        />
      </div>
      <input
        type="range"
        aria-label={label}
        aria-valuetext={atOffNotch ? t`off` : undefined}
        min={slider.min}
        max={offNotch ?? slider.max}
        step={slider.step}
        value={atOffNotch ? offNotch : (value ?? slider.min)}
        onChange={({ target: { valueAsNumber } }) => set(valueAsNumber === offNotch ? usual : valueAsNumber)}
      />
      {brief ? (
        <p className="dial-help small why-idle">{idle && (missing || value !== usual) && briefly}</p>
      ) : (
        <DialHelp dial={dial} idle={idle} />
      )}
    </fieldset>
  );
}

export function DialHelp({ dial, idle = "" }: { dial: DialDefinition; idle?: string }): ReactNode {
  return (
    <p className="dial-help small">
      <span className="does">{dial.does} </span>
      <span className="too-much">{t`Too much: ${dial.too_much}`} </span>
      {idle && <span className="why-idle">{t`Does nothing now. ${inWords(idle)}`}</span>}
    </p>
  );
}
