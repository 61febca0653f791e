import { t } from "@lingui/core/macro";
import { type ReactNode, useState } from "react";

import { api } from "../api/client";
import { showControls } from "../shared/format";
import { LineForm } from "../shared/LineForm";
import { TokenLabel } from "../shared/TokenLabel";
import { useModel } from "../state/server";
import { useReply } from "../state/useReply";
import { refusal } from "./describe";
import { DialHelp, type DialProps } from "./NumberDial";
import { NumberField } from "./NumberField";

const FIRST_BIAS = 5;

function Frame({ dial, children }: Pick<DialProps, "dial"> & { children: ReactNode }): ReactNode {
  const missing = useModel().engine.missing_dials[dial.name] ?? "";
  return (
    <div className={missing ? "dial idle" : "dial"} data-dial={dial.name}>
      <b>{dial.label}</b>
      {!missing && children}
      <DialHelp dial={dial} idle={missing} />
    </div>
  );
}

function Item({ text, onRemove, children }: { text: string; onRemove: () => void; children?: ReactNode }): ReactNode {
  return (
    <li className="item">
      <TokenLabel text={text} />
      {children}
      <button className="bare" aria-label={t`Remove ${showControls(text)}`} onClick={onRemove}>
        ×
      </button>
    </li>
  );
}

export function TextDial({ dial, dials, onChange }: DialProps): ReactNode {
  return (
    <Frame dial={dial}>
      <input
        aria-label={dial.label}
        dir="auto"
        value={dials[dial.name] as string}
        onChange={(event) => onChange({ ...dials, [dial.name]: event.target.value })}
      />
    </Frame>
  );
}

export function TextsDial({ dial, dials, onChange }: DialProps): ReactNode {
  const texts = dials[dial.name] as string[];
  const isPattern = dial.name === "banned_patterns";
  const set = (next: string[]): void => onChange({ ...dials, [dial.name]: [...new Set(next)] });
  return (
    <Frame dial={dial}>
      <ul className="row">
        {texts.map((text) => (
          <Item key={text} text={text} onRemove={() => set(texts.filter((other) => other !== text))} />
        ))}
      </ul>
      <LineForm
        label={
          isPattern
            ? t`A regular expression`
            : dial.name === "banned_phrases"
              ? t`A phrase`
              : t`Text; ${"\\n"} is a line break`
        }
        button={t`Add`}
        onSubmit={(text) => set([...texts, isPattern ? text : text.replaceAll("\\n", "\n")])}
      />
    </Frame>
  );
}

/** Bans are a list of ids; biases give each id an amount as well. */
export function TokensDial({ dial, dials, onChange }: DialProps): ReactNode {
  const [search, setSearch] = useState("");
  const biased = dial.kind === "biases";
  const amounts = new Map(
    biased
      ? Object.entries(dials[dial.name] as Record<string, number>).map(([id, amount]) => [Number(id), amount])
      : (dials[dial.name] as number[]).map((id) => [id, 0]),
  );
  const set = (id: number, amount?: number): void => {
    const next = new Map(amounts);
    if (amount === undefined) next.delete(id);
    else next.set(id, amount);
    onChange({ ...dials, [dial.name]: biased ? Object.fromEntries(next) : [...next.keys()] });
  };
  const chosen = useReply({ ids: [...amounts.keys()] }, api.tokens).reply?.tokens ?? [];
  const found = useReply({ search }, api.tokens);

  return (
    <Frame dial={dial}>
      <ul className="row">
        {chosen.map(({ id, text }) => (
          <Item key={id} text={text} onRemove={() => set(id)}>
            {biased && (
              <NumberField
                label={t`Bias of ${text}`}
                value={amounts.get(id) ?? null}
                check={(typed) => refusal(dial, typed)}
                onChange={(amount) => set(id, amount ?? 0)}
              />
            )}
          </Item>
        ))}
      </ul>
      <input
        aria-label={t`Find a token for ${dial.label}`}
        placeholder={t`Find a token`}
        value={search}
        onChange={(event) => setSearch(event.target.value)}
      />
      <div className="row">
        {found.error && <span className="problem">{found.error}</span>}
        {found.reply?.tokens.map(({ id, text }) => (
          <button key={id} disabled={amounts.has(id)} onClick={() => set(id, FIRST_BIAS)}>
            <TokenLabel text={text} />
          </button>
        ))}
      </div>
    </Frame>
  );
}
