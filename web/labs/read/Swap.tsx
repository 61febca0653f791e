import "./swap.css";

import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { OddsBar } from "../../shared/OddsBar";
import { Problem } from "../../shared/Problem";
import { TextBox } from "../../shared/TextBox";
import { useReply } from "../../state/useReply";
import { readSwaps, swapSentence, type USUAL_SWAP } from "./swaps";

type Typed = typeof USUAL_SWAP;

/** One wording can lean by chance, so the same change is read in several. */
export function Swap({ state, set }: { state: Typed; set: (change: Partial<Typed>) => void }): ReactNode {
  const { wordings, words, endings } = state;
  const { reply, error, waiting } = useReply({ wordings, words, endings }, (typed) => ({
    queryKey: ["swaps"],
    queryFn: () => readSwaps(typed),
  }));
  return (
    <div className="swap" aria-busy={waiting}>
      <section className="card" aria-label={t`The odds after each wording`}>
        <Problem>{error}</Problem>
        {reply && (
          <>
            <p className="lab-lead" role="status">
              {swapSentence(reply)}
            </p>
            <table>
              <thead>
                <tr>
                  <td />
                  {reply.words.map((word, at) => (
                    <th key={at} scope="col" dir="auto">
                      {word}
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {reply.rows.map(({ wording, odds }, row) => (
                  <tr key={row}>
                    <th scope="row" dir="auto">
                      {wording} …
                    </th>
                    {odds.map((both, column) => (
                      <td key={column}>
                        {both.map((p, at) => (
                          <div key={at}>
                            <bdi>{reply.endings[at]}</bdi>
                            <OddsBar p={p} />
                          </div>
                        ))}
                      </td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          </>
        )}
      </section>
      <div className="stack">
        <TextBox label={t`Two words to swap`} value={words} onChange={(words) => set({ words })} />
        <TextBox label={t`Two words that could come next`} value={endings} onChange={(endings) => set({ endings })} />
        <TextBox
          label={t`The wordings, each with a _ for the word`}
          value={wordings}
          onChange={(wordings) => set({ wordings })}
        />
      </div>
    </div>
  );
}
