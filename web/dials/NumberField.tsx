import { t } from "@lingui/core/macro";
import { type ReactNode, useState } from "react";

import { count, exact } from "../shared/format";
import { parseNumber, parseWhole } from "./describe";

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

/**
 * A typed number takes effect as it is typed. One that is refused says why, and brings back the value
 * from before the typing began, since its first digits may have been taken.
 */
export function NumberField({ label, value, placeholder, parse = parseNumber, check, onChange }: Props): ReactNode {
  const [draft, setDraft] = useState<{ text: string; before: number | null }>();
  const problem = draft?.text.trim() ? check(parse(draft.text)) : "";
  return (
    <span className="number-field">
      <input
        aria-label={label}
        aria-invalid={problem !== ""}
        placeholder={placeholder}
        value={draft?.text ?? (value === null ? "" : exact(value))}
        onChange={({ target: { value: text } }) => {
          const before = draft ? draft.before : value;
          setDraft({ text, before });
          const next = !text.trim() ? null : check(parse(text)) ? before : parse(text);
          if (next !== value) onChange(next);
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

/** For a count of tokens or rounds. */
export function WholeField({ min, max, ...field }: Omit<Props, "check"> & { min: number; max: number }): ReactNode {
  return (
    <NumberField
      {...field}
      parse={parseWhole}
      check={(value) =>
        Number.isInteger(value) && value >= min && value <= max
          ? ""
          : t`It must be a whole number from ${count(min)} to ${count(max)}.`
      }
    />
  );
}
