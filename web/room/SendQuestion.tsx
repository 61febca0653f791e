import { t } from "@lingui/core/macro";
import { type ReactNode, useState } from "react";

import { roomApi } from "../api/room";
import { once } from "../state/once";
import { useAttempt } from "../state/useAttempt";

const MOST_CHARACTERS = 500;

/** A viewer's question to the presenter. One that is refused stays in the box. */
export function SendQuestion(): ReactNode {
  const { attempt, error, dismissError } = useAttempt();
  const [text, setText] = useState("");
  const [sent, setSent] = useState(false);
  // The server counts code points, so a letter of any script is one.
  const length = Array.from(text.trim()).length;
  const tooLong = length > MOST_CHARACTERS;
  async function send(): Promise<void> {
    await roomApi.sendQuestion(text);
    setText((now) => (now === text ? "" : now));
    setSent(true);
  }
  const counter = t`${length} of ${MOST_CHARACTERS} characters${tooLong ? t`. Shorten it to send it.` : ""}`;
  return (
    <footer>
      <form
        className="line-form"
        onSubmit={(event) => {
          event.preventDefault();
          void once("send a question", () => attempt(send()));
        }}
      >
        <input
          aria-label={t`Send the presenter a question`}
          placeholder={t`Send the presenter a question`}
          dir="auto"
          value={text}
          onChange={(event) => {
            setText(event.target.value);
            setSent(false);
            dismissError();
          }}
        />
        <button disabled={length === 0 || tooLong}>{t`Send`}</button>
      </form>
      <p className={error || tooLong ? "problem" : "small"} role={error || sent || tooLong ? "status" : undefined}>
        {error ?? (length > 0 ? counter : sent && t`Sent. The presenter may put it to the model.`)}
      </p>
    </footer>
  );
}
