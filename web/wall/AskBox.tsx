import { type ReactNode, useRef, useState } from "react";

import type { Comparison } from "../compare/useComparison";
import { isSendKey } from "../shared/EditText";
import { useWall } from "../state/context";
import { useNextBook } from "../state/NextBook";

interface Props {
  /** If there is one, the question goes to each of its columns. */
  comparison: Comparison | undefined;
  onAsked: () => void;
}

export function AskBox({ comparison, onAsked }: Props): ReactNode {
  const { model, choices, focus, actions } = useWall();
  const { draft: text, setDraft: setText } = useNextBook();
  const box = useRef<HTMLTextAreaElement>(null);
  const [sending, setSending] = useState(false);

  async function send(): Promise<void> {
    if (sending || !text.trim()) return;
    setSending(true);
    const asked = comparison ? await comparison.ask(text) : (await actions.ask(text, focus.last)) !== undefined;
    setSending(false);
    if (!asked) return; // What was typed stays, to be mended.
    setText("");
    // The clicker's keys, and B for blank, must not be typed into the box.
    if (document.documentElement.classList.contains("presenting")) box.current?.blur();
    onAsked();
  }

  const hint = !model.chats
    ? "Type the start of a text"
    : choices.book.play?.character && !comparison
      ? "Say or do something"
      : focus.last && !comparison
        ? "Ask a follow-up"
        : "Ask anything";
  return (
    <form
      className="ask"
      onSubmit={(event) => {
        event.preventDefault();
        void send();
      }}
    >
      {actions.error && (
        <p className="ask-error" role="alert">
          {actions.error}
          <button type="button" className="push" onClick={actions.dismissError}>
            Close
          </button>
        </p>
      )}
      <textarea
        ref={box}
        aria-label="Your question"
        placeholder={hint}
        dir="auto"
        rows={1}
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={(event) => {
          if (!isSendKey(event)) return;
          event.preventDefault();
          void send();
        }}
      />
      <button className="main" disabled={!text.trim()}>
        {comparison ? "Ask all" : model.chats ? "Ask" : "Write on"}
      </button>
    </form>
  );
}
