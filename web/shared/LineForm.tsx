import { type ReactNode, useState } from "react";

interface Props {
  label: string;
  button: string;
  onSubmit: (text: string) => void;
  /** Keep the text after it is sent, for another try. */
  keeps?: boolean;
}

/** One line of text and a button. */
export function LineForm({ label, button, onSubmit, keeps = false }: Props): ReactNode {
  const [text, setText] = useState("");
  return (
    <form
      className="line-form"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(text);
        if (!keeps) setText("");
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
