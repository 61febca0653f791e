import { type ReactNode, useState } from "react";

import { once } from "../state/once";

interface Props {
  label: string;
  button: string;
  /** If it gives a promise, undefined from that means a refusal, and the text stays to be mended. */
  onSubmit: (text: string) => unknown;
  /** Keep the text after it is sent, for another try. */
  keeps?: boolean;
}

/** One line of text and a button. */
export function LineForm({ label, button, onSubmit, keeps = false }: Props): ReactNode {
  const [text, setText] = useState("");
  async function submit(): Promise<void> {
    const taken = await once(label, () => {
      const result = onSubmit(text);
      return result instanceof Promise ? (result as Promise<unknown>) : Promise.resolve(true);
    });
    if (taken !== undefined && !keeps) setText((now) => (now === text ? "" : now));
  }
  return (
    <form
      className="line-form"
      onSubmit={(event) => {
        event.preventDefault();
        void submit();
      }}
    >
      <input
        aria-label={label}
        placeholder={label}
        dir="auto"
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      <button disabled={!text}>{button}</button>
    </form>
  );
}
