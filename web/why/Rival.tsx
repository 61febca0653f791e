import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import type { Selected } from "../api/why";
import { LineForm } from "../shared/LineForm";
import { TokenLabel } from "../shared/TokenLabel";
import { useFeed } from "../state/server";
import { useDetail } from "../state/useDetail";

const OFFERED = 3;

/** The selection, set against the rival that the address names. */
export function useWithRival(selected: Selected): Selected {
  const [rival] = useDetail("rival");
  if (rival === null) return selected;
  return typeof rival === "number" ? { ...selected, rather_than_id: rival } : { ...selected, rather_than: rival };
}

/** Turns "why this?" into "why this rather than that?". */
export function Rival({ selected }: { selected: Selected }): ReactNode {
  const [rival, setRival] = useDetail("rival");
  const token = useFeed(({ answers }) => answers.get(selected.answer)?.tokens[selected.position]);
  // The same word with other spacing is no rival.
  const guesses = token?.top.filter(({ text }) => text.trim() !== token.text.trim()).slice(0, OFFERED) ?? [];
  const options = [...guesses, ...(typeof rival === "string" ? [{ id: rival, text: rival }] : [])];
  return (
    <div className="row rival" role="group" aria-label={t`Rather than`}>
      <span className="quiet">{t`Rather than`}</span>
      {options.map(({ id, text }) => (
        <button key={JSON.stringify(id)} aria-pressed={id === rival} onClick={() => setRival(id === rival ? null : id)}>
          <TokenLabel text={text} />
        </button>
      ))}
      <LineForm label={t`another word`} button={t`Set`} onSubmit={setRival} />
    </div>
  );
}
