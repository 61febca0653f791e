import { t } from "@lingui/core/macro";
import { type ReactNode, useRef } from "react";

import { isSendKey } from "../shared/EditText";
import { once } from "../state/once";
import * as actions from "../state/actions";
import { goTo } from "../state/looking";
import { setDraft, useNextBook } from "../state/nextBook";
import { dismissProblem, useProblem } from "../state/problem";
import { shownOf, useFeed, useModel } from "../state/server";
import { useSetup } from "../state/setup";
import { usePresenting } from "./presenting";

function useHint(comparing: boolean): string {
  const { chats } = useModel();
  const playing = useSetup((setup) => Boolean(setup.book.play?.character));
  const followsUp = useFeed((feed) => feed.shown !== undefined);
  const awaitsResult = useFeed((feed) => Boolean(shownOf(feed)?.ending?.calls.length));
  if (!chats) return t`Type the start of a text`;
  if (comparing) return t`Ask anything`;
  if (awaitsResult) return t`Type the tool's result`;
  if (playing) return t`Say or do something`;
  return followsUp ? t`Ask a follow-up` : t`Ask anything`;
}

async function askInChat(question: string): Promise<boolean> {
  const asked = (await actions.ask(question)) !== undefined;
  if (asked) goTo("chat");
  return asked;
}

/** With `askAll`, the question goes to each column of Side by side. That gives false if it was refused. */
export function AskBox({ askAll }: { askAll?: (question: string) => Promise<boolean> }): ReactNode {
  const { chats } = useModel();
  const text = useNextBook((next) => next.draft);
  const problem = useProblem();
  const hint = useHint(askAll !== undefined);
  const asTyped = useSetup((setup) => setup.raw) || !chats;
  const box = useRef<HTMLTextAreaElement>(null);

  async function send(): Promise<void> {
    // A question that was refused stays in the box, to be mended.
    if (!text.trim() || !(await once("send the question", () => (askAll ?? askInChat)(text)))) return;
    if (useNextBook.getState().draft === text) setDraft("");
    // The first question brings the stage, which has a box of its own.
    const shown = box.current ?? document.querySelector<HTMLElement>(".ask textarea");
    // The clicker's keys, and B for blank, must not be typed into the box.
    if (usePresenting.getState().on) shown?.blur();
    else if (!box.current) shown?.focus();
  }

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
          <button type="button" className="push" onClick={dismissProblem}>{t`Close`}</button>
        </p>
      )}
      {!problem && asTyped && /\S +$/.test(text) && (
        <p className="ask-hint small">{t`Your text ends in a space. A word's token usually brings its own space, so the model has seldom seen this.`}</p>
      )}
      <textarea
        ref={box}
        aria-label={t`Your question`}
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
        {askAll ? t`Ask all` : chats ? t`Ask` : t`Write on`}
      </button>
    </form>
  );
}
