import { t } from "@lingui/core/macro";
import { type KeyboardEvent, type ReactNode, useState } from "react";

import { once } from "../state/once";

interface Props {
  label: string;
  text: string;
  button: string;
  /** Gives undefined if it was refused. What was typed then stays, to be mended. */
  onSave: (text: string) => Promise<unknown>;
  onDone: () => void;
}

/** A text, edited in its place. Enter saves it, and Escape leaves it as it was. */
export function EditText({ label, text, button, onSave, onDone }: Props): ReactNode {
  const [draft, setDraft] = useState(text);
  const save = (): void => {
    if (draft.trim()) void once(label, () => onSave(draft)).then((saved) => saved !== undefined && onDone());
  };
  return (
    <div className="edit-text row">
      <textarea
        aria-label={label}
        dir="auto"
        autoFocus
        rows={1}
        value={draft}
        onChange={(event) => setDraft(event.target.value)}
        onKeyDown={(event) => {
          if (event.key !== "Escape" && !isSendKey(event)) return;
          event.preventDefault();
          (event.key === "Escape" ? onDone : save)();
        }}
      />
      <button className="main" disabled={!draft.trim()} onClick={save}>
        {button}
      </button>
      <button onClick={onDone}>{t`Cancel`}</button>
    </div>
  );
}

export function isSendKey(event: KeyboardEvent): boolean {
  // Safari ends an input method's composition just before the Enter that confirms it, and marks that key with 229.
  return event.key === "Enter" && !event.shiftKey && !event.nativeEvent.isComposing && event.keyCode !== 229;
}
