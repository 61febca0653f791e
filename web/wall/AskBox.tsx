import { type ReactNode, useRef, useState } from "react";

import type { Comparison } from "../compare/useComparison";
import { isSendKey } from "../shared/EditText";
import * as actions from "../state/actions";
import { setDraft, useNextBook } from "../state/nextBook";
import { dismissProblem, useProblem } from "../state/problem";
import { useModel, useShown } from "../state/server";
import { useSetup } from "../state/setup";

interface Props {
  /** If there is one, the question goes to each of its columns. */
  comparison: Comparison | undefined;
  onAsked: () => void;
}

export function AskBox({ comparison, onAsked }: Props): ReactNode {
  const model = useModel();
  const problem = useProblem();
  const book = useSetup((setup) => setup.book);
  const last = useShown();
  const text = useNextBook((next) => next.draft);
  const box = useRef<HTMLTextAreaElement>(null);
  const [sending, setSending] = useState(false);

  async function send(): Promise<void> {
    if (sending || !text.trim()) return;
    setSending(true);
    const asked = comparison ? await comparison.ask(text) : (await actions.ask(text)) !== undefined;
    setSending(false);
    if (!asked) return; // What was typed stays, to be mended.
    setDraft("");
    // The clicker's keys, and B for blank, must not be typed into the box.
    if (document.documentElement.classList.contains("presenting")) box.current?.blur();
    onAsked();
  }

  const hint = !model.chats
    ? "Type the start of a text"
    : book.play?.character && !comparison
      ? "Say or do something"
      : last && !comparison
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
      {problem && (
        <p className="ask-error" role="alert">
          {problem}
          <button type="button" className="push" onClick={dismissProblem}>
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
        onChange={(event) => setDraft(event.target.value)}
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
