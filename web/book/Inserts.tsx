import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import type { Count } from "../api/book";
import { asWritten, inWords } from "../language/sentences";
import { count, plural } from "../shared/format";

/** The pieces that came from a card, a lorebook, a preset or a client, in the order in which they are sent. */
export function Inserts({ book }: { book: Count }): ReactNode {
  const inserts = book.parts.filter(({ label }) => label);
  const leftOut = (why: string | undefined): boolean => /left out/i.test(why ?? "");
  return (
    inserts.length > 0 && (
      <ol className="parts inserts" aria-label={t`From your files or your client`}>
        {inserts.map(({ kind, label, text, tokens, why, depth, dropped, permanent, next }, index) => (
          <li key={index} className={dropped ? "part dropped" : "part"} data-kind={kind}>
            <details>
              <summary className="row part-head">
                <b className="tokens">{dropped ? `(${count(tokens)})` : count(tokens)}</b>
                <bdi>{kind === "lore" ? t`Lore: ${label ?? ""}` : asWritten(label ?? "")}</bdi>
                {why && <mark>{inWords(why)}</mark>}
                {dropped && !leftOut(why) && <mark>{t`dropped out`}</mark>}
                {next && <mark>{t`goes next`}</mark>}
                <span className="small preview" dir="auto">
                  {text}
                </span>
                <span className="small">
                  {depth === 0
                    ? t`after your message`
                    : depth
                      ? t`${plural(depth, "message")} from the end`
                      : permanent || kind === "history"
                        ? ""
                        : t`temporary`}
                </span>
              </summary>
              <p className="part-text" dir="auto">
                {text}
              </p>
            </details>
          </li>
        ))}
      </ol>
    )
  );
}
