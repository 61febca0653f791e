import type { ReactNode } from "react";

/** A labelled box that grows with its text. */
export function TextBox({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange: (text: string) => void;
}): ReactNode {
  return (
    <label className="text-box">
      <span className="small">{label}</span>
      <textarea
        dir="auto"
        rows={1}
        spellCheck={false}
        value={value}
        onChange={(event) => onChange(event.target.value)}
      />
    </label>
  );
}
