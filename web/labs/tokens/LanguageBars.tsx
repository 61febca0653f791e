import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { labApi } from "../../api/labs";
import { shortName } from "../../shared/format";
import { useReply } from "../../state/useReply";
import { Bar } from "../Bar";
import { LANGUAGES } from "./samples";

/** What the same sentence costs in each language, under each vocabulary. */
export function LanguageBars(): ReactNode {
  const all =
    useReply(
      LANGUAGES.map(([, text]) => text),
      labApi.tokens,
    ).reply?.vocabularies ?? [];
  const most = Math.max(...all.flatMap(({ texts }) => texts.map(({ count }) => count)));
  return (
    <section className="card" aria-label={t`Tokens for one sentence`}>
      <h3>
        {t`Tokens for the same sentence`}{" "}
        <span className="small">{t`More tokens cost more time and money, and fill the context sooner.`}</span>
      </h3>
      <div className="side-by-side">
        {all.map(({ name, label, texts }) => (
          <div key={name}>
            <b>{shortName(label)}</b>
            <ul>
              {texts.map(({ count }, index) => (
                <Bar key={index} label={LANGUAGES[index]?.[0]} share={count / most}>
                  {count}
                </Bar>
              ))}
            </ul>
          </div>
        ))}
      </div>
    </section>
  );
}
