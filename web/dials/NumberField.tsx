import { type ReactNode, useState } from "react";

import { parseNumber } from "./describe";

interface Props {
  label: string;
  value: number | null;
  placeholder?: string;
  /** Says what is wrong with a number, or gives an empty string. */
  check: (value: number) => string;
  /** Null stands for an emptied field. */
  onChange: (value: number | null) => void;
}

/** A typed number takes effect as it is typed. One that is refused says why, and changes nothing. */
export function NumberField({ label, value, placeholder, check, onChange }: Props): ReactNode {
  const [draft, setDraft] = useState<string>();
  const problem = draft?.trim() ? check(parseNumber(draft)) : "";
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
          else if (!check(parseNumber(text))) onChange(parseNumber(text));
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
