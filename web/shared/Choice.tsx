import type { ReactNode } from "react";

import { Segments } from "./Segments";

interface Props<Value> {
  label: string;
  options: readonly (readonly [Value, string])[];
  value: Value;
  onChange: (value: Value) => void;
}

/** A row of buttons, which the style sheet turns into a list that drops down where there is no room for a row. */
export function Choice<Value extends string>(props: Props<Value>): ReactNode {
  const { label, options, value, onChange } = props;
  return (
    <div className="choice">
      <Segments {...props} />
      <select aria-label={label} value={value} onChange={(event) => onChange(event.target.value as Value)}>
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}
