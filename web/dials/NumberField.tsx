import { type ReactNode, useState } from "react";

import { count } from "../shared/format";
import { parseNumber } from "./describe";

interface Props {
  label: string;
  value: number | null;
  placeholder?: string | undefined;
  parse?: (text: string) => number;
  /** Says what is wrong with a number, or gives an empty string. */
  check: (value: number) => string;
  /** Null stands for an emptied field. */
  onChange: (value: number | null) => void;
}

/** A typed number takes effect as it is typed. One that is refused says why, and changes nothing. */
export function NumberField({ label, value, placeholder, parse = parseNumber, check, onChange }: Props): ReactNode {
  const [draft, setDraft] = useState<string>();
  const problem = draft?.trim() ? check(parse(draft)) : "";
  return (
    <span className="number-field">
      <input
        aria-label={label}
        aria-invalid={problem !== ""}
        placeholder={placeholder}
        value={draft ?? value ?? ""}
        onChange={({ target: { value: text } }) => {
          setDraft(text);
          if (!text.trim()) onChange(null);
          else if (!check(parse(text))) onChange(parse(text));
        }}
        onBlur={() => setDraft(undefined)}
      />
      {problem && (
        <span className="refusal" role="alert">
          {problem}
        </span>
      )}
    </span>
  );
}

/** For a count of tokens or rounds, where "24,000" and "24 000" can mean only one thing. */
export function WholeField({ min, max, ...field }: Omit<Props, "check"> & { min: number; max: number }): ReactNode {
  return (
    <NumberField
      {...field}
      parse={(text) => parseNumber(text.trim().replace(/(?<=\d)[,.\s](?=\d{3}\b)/g, ""))}
      check={(value) =>
        Number.isInteger(value) && value >= min && value <= max
          ? ""
          : `It must be a whole number from ${count(min)} to ${count(max)}.`
      }
    />
  );
}
